"""Compares the runtime's timetables with those of the Airflow that runs this file.

    PYTHON tests/timetables/compare.py DRIVER SEED COUNT

Each schedule is given to a real DAG, whose timetable is then asked for run after run, as the
scheduler asks it. The status is 1 if any answer differs.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from datetime import timedelta
from random import Random

import airflow
import pendulum
import questions
from airflow.timetables import interval, trigger
from airflow.timetables.base import TimeRestriction
from croniter import CroniterBadDateError
from dateutil.relativedelta import relativedelta

EPOCH = pendulum.datetime(1970, 1, 1)
MOST_RUNS = 400


class StalledError(Exception):
    """Airflow plans the same run for ever, as it can where the clocks change."""


def date_of(micros):
    seconds, rest = divmod(micros, questions.MICROS)
    return pendulum.from_timestamp(seconds).replace(microsecond=rest)


def micros_of(date):
    return date.int_timestamp * questions.MICROS + date.microsecond


def span(months, seconds):
    return relativedelta(months=months, seconds=seconds) if months else timedelta(seconds=seconds)


def schedule_of(question, zone):
    cron = question.get("cron")
    delta = span(question.get("months"), question.get("seconds", 0))
    if question["kind"] == questions.PLAIN:
        return delta if cron is None else cron
    if question["kind"] == questions.INTERVAL:
        if cron is None:
            return interval.DeltaDataIntervalTimetable(delta)
        return interval.CronDataIntervalTimetable(cron, zone)
    length = span(question.get("interval_months"), question.get("interval", 0))
    if cron is None:
        return trigger.DeltaTriggerTimetable(delta, interval=length)
    return trigger.CronTriggerTimetable(cron, timezone=zone, interval=length)


def timetable_of(question):
    """The scheduler's timetable for the question's DAG, and whether that DAG catches up."""
    for kind in ("cron", "delta"):
        name = f"AIRFLOW__SCHEDULER__CREATE_{kind.upper()}_DATA_INTERVALS"
        os.environ.pop(name, None)
        if question[f"{kind}_setting"] is not None:
            os.environ[name] = str(bool(question[f"{kind}_setting"]))
    zone = pendulum.timezone(question["zone"])
    given = {} if question["catchup"] is None else {"catchup": bool(question["catchup"])}
    dag = airflow.DAG(
        "d", schedule=schedule_of(question, zone), start_date=EPOCH.in_tz(zone), **given
    )
    timetable = dag.timetable
    if not hasattr(timetable, "next_dagrun_info"):
        from airflow.serialization.encoders import coerce_to_core_timetable

        timetable = coerce_to_core_timetable(timetable)
    timetable.validate()
    return timetable, dag.catchup


def runs_from(timetable, restriction, until):
    """The dates of each run, up to the first whose logical date is past `until`."""
    runs, last = [], None
    while not runs or runs[-1][0] <= until:
        info = timetable.next_dagrun_info(
            last_automated_data_interval=last, restriction=restriction
        )
        if info is None:
            break
        if last and info.data_interval.end <= last.end:
            raise StalledError
        last = info.data_interval
        runs.append([micros_of(date) for date in (info.logical_date, *last, info.run_after)])
    return runs


def start_for(random, timetable, question):
    """A start date that is a few runs before the moment, or some hours, or just after it."""
    moment = start = date_of(question["manual"])
    ticks = random.choice((0, 1, 2, 8, 8, 8))
    hours = random.choice((0, 5))
    for count in range(MOST_RUNS):
        if count >= ticks and start <= moment.subtract(hours=hours):
            break
        start = timetable._get_prev(start)
    return start.add(minutes=random.choice((0, 0, -7, 7)))


def latest_run_without_catchup(timetable, moment):
    """The run that is made at once for a DAG that is switched on at `moment`."""
    real_clock, interval.utcnow = interval.utcnow, lambda: date_of(moment)
    info = timetable.next_dagrun_info(
        last_automated_data_interval=None, restriction=TimeRestriction(EPOCH, None, catchup=False)
    )
    interval.utcnow = real_clock
    return [micros_of(date) for date in (info.logical_date, *info.data_interval, info.run_after)]


def scheduled_runs(random, timetable, question):
    """Completes the question with the DAG's dates and the moments to ask about, and answers it."""
    moment = question["manual"]
    start = start_for(random, timetable, question)
    end = date_of(moment).subtract(hours=random.randrange(48)) if random.random() < 0.1 else None
    runs = runs_from(timetable, TimeRestriction(start, end, catchup=True), moment)
    question |= {"start": micros_of(start), "end": end and micros_of(end)}
    started = [run for run in runs if run[3] <= moment]
    if started and random.random() < 0.3:
        moment = started[-1][3]
    question |= {"last": moment, "first": moment}
    answer = {
        "last": started[-1] if started else None,
        "first": next((run for run in runs if run[0] >= moment), None),
    }
    if started:
        question["starting"], answer["starting"] = started[-1][3], started[-1]
    return answer


def airflow_answer(random, question):
    try:
        timetable, catches_up = timetable_of(question)
    except Exception:
        return "refused"
    if question.get("cron") in questions.UNSUPPORTED:
        return "accepted"  # its runs may be random, and are never compared
    moment = question["manual"]
    inferred = timetable.infer_manual_data_interval(run_after=date_of(moment))
    answer = {"manual": [moment, *map(micros_of, inferred), moment]}
    is_rounded = isinstance(timetable, interval.DeltaDataIntervalTimetable) and not catches_up
    if is_rounded and "months" not in question:
        moment -= moment % questions.MICROS  # Airflow rounds it as a float
        question |= {"start": moment - 400 * 86399 * questions.MICROS, "last": moment}
        return answer | {"last": latest_run_without_catchup(timetable, moment)}
    return answer | scheduled_runs(random, timetable, question)


def outcome(question, expected, got):
    if got == "refused":
        if expected == "refused":
            return "refused by both"
        return "not supported" if question.get("may_refuse") else "DIFFERENT"
    if expected == "stalled":
        return "stall Airflow's scheduler"
    agrees = isinstance(expected, dict) and expected.items() <= got.items()
    return "agree" if agrees else "DIFFERENT"


def main(driver, seed, count):
    random = Random(seed)
    asked = [questions.make(random) for _ in range(int(count))]
    answers = []
    for question in asked:
        try:
            answers.append(airflow_answer(random, question))
        except CroniterBadDateError:  # such as 30 February
            answers.append({"last": None})
            question["last"] = question["manual"]
        except (StalledError, ValueError) as error:
            if isinstance(error, ValueError) and "did not advance" not in str(error):
                raise
            answers.append("stalled")
    lines = "".join(json.dumps(question) + "\n" for question in asked)
    replies = subprocess.check_output([driver, airflow.__version__], input=lines, text=True)
    tally = Counter()
    for question, expected, reply in zip(asked, answers, replies.splitlines(), strict=True):
        result = outcome(question, expected, json.loads(reply))
        tally[result] += 1
        if result == "DIFFERENT" and tally[result] <= 10:
            print(f"{json.dumps(question)}\n  Airflow: {json.dumps(expected)}\n  runtime: {reply}")
    counts = ", ".join(f"{number} {result}" for result, number in tally.most_common())
    print(f"Airflow {airflow.__version__}, seed {seed}: {counts}")
    return int(tally["DIFFERENT"] > 0 or tally["agree"] < len(asked) * 0.8)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
