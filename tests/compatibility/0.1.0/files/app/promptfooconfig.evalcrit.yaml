criteria: "2"
facts:
  controls.correct_passes: false
