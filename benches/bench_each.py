"""`cruel solve --each`, beside a Python loop that prints the lines of `solve_many` as JSON."""

import json
import subprocess
import sys
import time

import psutil

DEAL_COUNT = 100_000
PYTHON_LOOP = f"""
import json, cruel
solutions = cruel.solve_many(range({DEAL_COUNT}), lines=True)
for deal in range({DEAL_COUNT}):
    print(json.dumps({{"deal": str(deal), "moves": [str(move) for move in solutions.line(deal)]}}))
"""


def each_command(folder, deal_count):
    deals = folder / "deals.txt"
    deals.write_text("\n".join(map(str, range(deal_count))))
    return [sys.executable, "-m", "cruel", "solve", "--each", str(deals), "--json", "--no-shorten"]


def seconds_to_print_every_deal(command, folder):
    output = folder / "answers.jsonl"
    with output.open("wb") as file:
        start = time.perf_counter()
        subprocess.run(command, stdout=file, check=True)
        seconds = time.perf_counter() - start
    with output.open("rb") as file:
        assert [json.loads(line)["deal"] for line in file] == [str(deal) for deal in range(DEAL_COUNT)]
    return seconds


def test_speed(tmp_path, say):
    loop_seconds = seconds_to_print_every_deal([sys.executable, "-c", PYTHON_LOOP], tmp_path)
    say(f"The Python loop prints {DEAL_COUNT / loop_seconds:,.0f} deals a second.")
    for threads in ("1", "2"):
        seconds = seconds_to_print_every_deal(
            [*each_command(tmp_path, DEAL_COUNT), "--threads", threads], tmp_path
        )
        say(f"With --threads {threads}, --each takes {seconds / loop_seconds:.2f} times as long.")


def test_memory(tmp_path, say):
    for deal_count in (20_000, 200_000):
        command = [*each_command(tmp_path, deal_count), "--node-limit", "1000"]
        with psutil.Popen(command, stdout=subprocess.PIPE) as process:
            peak = 0
            for number, _ in enumerate(process.stdout, 1):
                if number % 1000 == 0 and number < deal_count - 3000:
                    peak = max(peak, process.memory_info().rss)
        assert number == deal_count
        say(f"{deal_count:,} lines: {peak / 1e6:.0f} MB")
