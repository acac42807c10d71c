"""Summarises how trials ended."""

from collections.abc import Sequence

from evalcrit.measure.outcomes.derive import count_trials, derive_outcomes, outcome_facts
from evalcrit.measure.outcomes.diagnosing import Diagnosing
from evalcrit.measure.outcomes.trials import TrialReader
from evalcrit.measure.studies.reading import Reading, StudyOptions
from evalcrit.measure.studies.splits import chosen_groups
from evalcrit.model.outcomes import Outcomes, OutcomesReport
from evalcrit.model.studies import Study
from evalcrit.workflows.study_reports import write_report


def summarise(sources: Sequence[str], options: StudyOptions) -> Outcomes:
    reading = Reading(options)
    diagnosing = Diagnosing(reading)
    groups = count_trials(diagnosing.apply(TrialReader(sources, reading)), options.confidence)
    overlaps = diagnosing.finish()
    study = Study(confidence=options.confidence, overlaps=overlaps, findings=reading.findings)
    kept = [groups[each] for each in chosen_groups(groups, options, "agent")]
    outcomes = derive_outcomes(kept, study, options.reward, options.success_at)
    write_report(OutcomesReport, outcomes, outcome_facts(outcomes), reading)
    return outcomes
