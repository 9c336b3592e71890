"""Text in English and German."""

from dataclasses import dataclass, field

LANGUAGES = ("en", "de")


@dataclass(frozen=True)
class LocalizedText:
    """One message in both languages."""

    en: str
    de: str
    template: str = field(default="", compare=False)  # the English text before `format`

    def format(self, **fields: object) -> LocalizedText:
        """Fill in the placeholders. A field may be a LocalizedText itself."""
        english = {name: localize(value, "en") for name, value in fields.items()}
        german = {name: localize(value, "de") for name, value in fields.items()}
        return LocalizedText(
            self.en.format(**english), self.de.format(**german), template=self.en
        )


def localize(text: object, lang: str) -> str:
    """Return `text` in the language `lang`. Any other object is converted by `str`."""
    if isinstance(text, LocalizedText):
        return text.de if lang == "de" else text.en
    return str(text)


def join_sentences(*sentences: LocalizedText | str) -> LocalizedText:
    """Join the non-empty `sentences` with spaces."""
    english = [localize(sentence, "en") for sentence in sentences if sentence]
    german = [localize(sentence, "de") for sentence in sentences if sentence]
    return LocalizedText(" ".join(english), " ".join(german))
