name: Dispute a scorecard
description: A fact on the card of your evaluator is wrong.
title: "Dispute: "
body:
  - type: input
    id: configuration
    attributes:
      label: Configuration
      description: Its id, as the card shows it.
    validations:
      required: true
  - type: input
    id: version
    attributes:
      label: Version of the criteria
      description: As the card shows it, such as 0.1.
    validations:
      required: true
  - type: textarea
    id: challenge
    attributes:
      label: The fact, and the value that it should have
      description: Verdicts are computed from facts, so name the fact that is wrong.
    validations:
      required: true
  - type: textarea
    id: evidence
    attributes:
      label: Evidence
      description: The package, its version, the file and the lines. A card is about the release that it cites.
    validations:
      required: true
  - type: input
    id: relation
    attributes:
      label: Your relation to the evaluator
      description: Maintainer or user, for example.
