"""What a file's name says that it is. Its content decides."""

import re

MEDIA_ENDING = re.compile(
    r"\.(mp[34]|m4[av]|3gp|mov|mkv|webm|avi|mpe?g|m2?ts|flv|wmv|og[agv]|mxf|wav|flac|aac|aiff?|opus|wma|vob|m3u8|mpd)$",
    re.IGNORECASE,
)
PICTURE_ENDING = re.compile(r"\.(gif|a?png|jpe?g|webp|hei[cf]|avifs?|tiff?|bmp|svgz?|ps[db])$", re.IGNORECASE)
DOCUMENT_ENDING = re.compile(r"\.(pdf|ai)$", re.IGNORECASE)
PACKED_ENDING = re.compile(r"\.(zip|mht|mhtml)$", re.IGNORECASE)
PAGE_ENDING = re.compile(r"\.x?html?$", re.IGNORECASE)
LIST_ENDING = re.compile(r"\.(te?xt|md|markdown|[ct]sv|tab|list|urls?|website|webloc|desktop)$", re.IGNORECASE)


def has_media_name(name: str) -> bool:
    return bool(MEDIA_ENDING.search(name) or PICTURE_ENDING.search(name))
