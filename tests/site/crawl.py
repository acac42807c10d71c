"""Reads a built page as a browser would."""

from html.parser import HTMLParser


class Parsed(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute, *tags):
        chosen = (found for tag, found in self.elements if not tags or tag in tags)
        return [found[attribute] for found in chosen if found.get(attribute)]
