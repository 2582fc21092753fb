"""Fails if a public function has no comment. It reads the folder of XML that Doxygen wrote."""

import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def uncommented(page: Path) -> Iterator[str]:
    """Where each such function is. Destructors, operators and moves say enough by their names."""
    for member in ElementTree.parse(page).iterfind(".//memberdef[@kind='function']"):
        name, arguments = member.findtext("name", ""), member.findtext("argsstring", "")
        if (
            member.get("prot") != "public"
            or name.startswith(("~", "operator"))
            or "&&" in arguments
        ):
            continue
        if member.find("briefdescription/para") is None:
            for place in member.iterfind("location"):
                yield f"{place.get('file')}:{place.get('line')}: {name} has no comment"


if __name__ == "__main__":
    problems = sorted(
        {line for page in Path(sys.argv[1]).glob("*.xml") for line in uncommented(page)}
    )
    sys.exit("\n".join(problems) or 0)
