"""The site's files for programs: the JSON API and the sitemap."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any
from urllib.parse import quote

from evalcrit.model.version import Version
from evalcrit.output.json_output import to_json
from evalcrit.site import urls
from evalcrit.site.content import Content


def api_files(content: Content) -> Iterator[tuple[str, str]]:
    """Paths in the JSON are from the top of the site. The draft is left out: it is not for use."""
    frozen = [version for version in content.versions.values() if not version.is_draft]
    index = {
        "format": 1,
        "registry": content.settings.id,
        "title": content.settings.title,
        "census": urls.as_json(urls.CENSUS),
        "schemas": {name: urls.as_json(f"schemas/{name}") for name in content.schemas},
        "versions": [
            {"name": each.name, "digest": each.digest, **_places(urls.version(each.name))}
            for each in frozen
        ],
        "scorecards": [
            {"configuration": c.configuration, "criteria": c.criteria, **_places(urls.card(c))}
            for c in content.all_cards
        ],
    }
    yield urls.API_INDEX, to_json(index)
    yield urls.as_json(urls.CENSUS), to_json(content.census)
    for name, schema in content.schemas.items():
        yield urls.as_json(f"schemas/{name}"), to_json(schema)
    for version in frozen:
        later = {
            "errata": content.corrections.errata_of(version.name),
            "retirement": content.corrections.versions.get(version.name),
            "changes": content.changes.get(version.name),
        }
        yield urls.as_json(urls.version(version.name)), to_json(_version(version) | later)
    for card in content.all_cards:
        yield urls.as_json(urls.card(card)), to_json(card)


def sitemap(site_url: str | None, pages: Iterable[str]) -> str:
    """Empty until registry.yaml gives the site's URL, since a sitemap has no relative links."""
    addresses = [f"{site_url.rstrip('/')}/{quote(url)}" for url in pages] if site_url else []
    entries = "".join(f"<url><loc>{escape(address)}</loc></url>\n" for address in addresses)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    )


def _places(url: str) -> dict[str, str]:
    return {"page": quote(url), "json": quote(urls.as_json(url))}


def _version(version: Version) -> dict[str, Any]:
    return {
        "name": version.name,
        "digest": version.digest,
        "lock": version.lock,
        "info": version.info,
        "criteria": version.criteria,
        "facts": version.facts,
        "sources": version.bibliography.sources,
        "claims": version.bibliography.claims,
    }
