"""The predicate language: parsing, types, three-valued truth and decision trees. No I/O."""
