from pathlib import Path

import click

from evalcrit.cli.options import open_registry
from evalcrit.logic.spelling import plural
from evalcrit.output.terminal import say
from evalcrit.site.build import build_site


@click.command("build")
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write the site. Default: site/ in the registry.",
)
def command(out: Path | None) -> None:
    """Build the site. A registry that has errors is refused, and the last site stays in place.

    As in any MkDocs site, mkdocs.yml and site_overrides/ can run code. Nothing else can.
    """
    registry = open_registry()
    out = out or (Path() if registry.is_bundled else registry.root) / "site"
    pages = build_site(registry, out)
    say(f"Built {plural(pages, 'page')} in {out}")
    say("To open it, run `evalcrit serve` and visit the address that it prints.")
