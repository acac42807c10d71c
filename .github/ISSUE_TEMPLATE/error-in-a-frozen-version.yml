name: Report an error in a frozen version
description: The frozen text never changes. An erratum is shown beside it.
title: "Erratum: "
body:
  - type: input
    id: version
    attributes:
      label: Version
      description: Such as 0.1.
    validations:
      required: true
  - type: input
    id: subject
    attributes:
      label: Criterion, fact or claim
      description: Its id.
    validations:
      required: true
  - type: textarea
    id: error
    attributes:
      label: What it says, and what it should say
      description: Quote the words that are wrong.
    validations:
      required: true
  - type: textarea
    id: evidence
    attributes:
      label: Evidence
      description: The source with its version and the section or table, or facts that get the wrong verdict.
    validations:
      required: true
