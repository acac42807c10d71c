from evalcrit.cli.main import run

run()
