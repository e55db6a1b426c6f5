"""The languages of replies and texts: those that the multilingual embedder was trained on."""

import re

from ssr_panel.errors import InputError, suggest

ENGLISH = "en"
NOT_ENGLISH = "not English: set `language`"
"""Why a text that the embedder may not read has no rating."""
ENGLISH_EMBEDDER = "local:intfloat/e5-small-v2"
MULTILINGUAL_EMBEDDER = "local:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_CODER = "local:sentence-transformers/all-MiniLM-L6-v2"

NAMES = {
    "ar": "Arabic",
    "bg": "Bulgarian",
    "ca": "Catalan",
    "cs": "Czech",
    "da": "Danish",
    "de": "German",
    "el": "Greek",
    "en": "English",
    "es": "Spanish",
    "et": "Estonian",
    "fa": "Persian",
    "fi": "Finnish",
    "fr": "French",
    "gl": "Galician",
    "gu": "Gujarati",
    "he": "Hebrew",
    "hi": "Hindi",
    "hr": "Croatian",
    "hu": "Hungarian",
    "hy": "Armenian",
    "id": "Indonesian",
    "it": "Italian",
    "ja": "Japanese",
    "ka": "Georgian",
    "ko": "Korean",
    "ku": "Kurdish",
    "lt": "Lithuanian",
    "lv": "Latvian",
    "mk": "Macedonian",
    "mn": "Mongolian",
    "mr": "Marathi",
    "ms": "Malay",
    "my": "Burmese",
    "no": "Norwegian",
    "nl": "Dutch",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "sk": "Slovak",
    "sl": "Slovenian",
    "sq": "Albanian",
    "sr": "Serbian",
    "sv": "Swedish",
    "th": "Thai",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "ur": "Urdu",
    "vi": "Vietnamese",
    "zh": "Chinese",
}
"""By code."""
_CODES = {name.casefold(): code for code, name in NAMES.items()} | {"deutsch": "de", "nb": "no"}


def language_code(typed: str) -> str:
    """From `de`, `de-AT` or `German`."""
    word = re.split(r"[-_]", typed.strip().casefold())[0]
    code = _CODES.get(word, word)
    if code in NAMES:
        return code
    hint = suggest(typed, NAMES.values(), otherwise=f"Choose from: {', '.join(NAMES)}.")
    raise InputError(f"unknown language '{typed}'.", hint)


def local_embedder(language: str) -> str:
    return ENGLISH_EMBEDDER if language == ENGLISH else MULTILINGUAL_EMBEDDER
