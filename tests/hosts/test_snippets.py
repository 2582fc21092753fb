"""Runs the C, C++, C# and Lua snippets of the README and the manual."""

import re

import pytest
from commands import ROOT, WARNINGS, run

# The tutorial needs a window, and tests/hosts/test_tutorial.py runs it.
PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {ROOT / "docs/tutorial.md"})]

C_HEADERS = ["hitspark.h", "stdio.h", "stdlib.h", "string.h"]
CPP_HEADERS = [*C_HEADERS, "hitspark/hitspark.hpp", "array", "iostream", "vector"]
FAIL_IF_REFUSED = "fputs(hsp_last_error(), stderr); return *hsp_last_error() != 0;"


def snippets(language):
    """Runs a test on each fenced block in the language."""
    found = {}
    for page in PAGES:
        text = page.read_text("utf-8")
        for block in re.finditer(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
            line = text.count("\n", 0, block.start(1)) + 1
            found[f"{page.name}:{line}"] = block[1]
    return pytest.mark.parametrize("code", found.values(), ids=found)


def wrapped(code, directive, opening, closing):
    """Puts a list of statements inside a main function, and its directives before that."""
    if re.search(r"\b[mM]ain\(", code):
        return code
    lines = re.compile(rf"^{directive}.*\n", re.MULTILINE)
    return "".join([*lines.findall(code), opening, "\n", lines.sub("", code), closing, "\n"])


def compile_and_run(code, headers, compiler, libraries, package, source):
    includes = "".join(f"#include <{header}>\n" for header in headers)
    # A snippet may leave out its status checks, but its calls must still succeed.
    closing = "}" if "hsp_last_error" in code else FAIL_IF_REFUSED + "}"
    source.write_text(wrapped(code, "#include", includes + "int main(void) {", closing), "utf-8")
    program = source.with_suffix("")
    # A snippet may show a result without using it.
    options = [*WARNINGS, "-Wno-unused", f"-I{package}/include", f"-L{package}/lib"]
    run(*compiler, *options, source, "-o", program, *libraries)
    run(program, cwd=source.parent, LD_LIBRARY_PATH=package / "lib")


@snippets("c")
def test_c(code, package, tmp_path):
    compiler, libraries = ["cc", "-std=c99"], ["-lhitspark", "-lm"]
    compile_and_run(code, C_HEADERS, compiler, libraries, package, tmp_path / "snippet.c")


@snippets("cpp")
def test_cpp(code, package, tmp_path):
    compiler, libraries = ["c++", "-std=c++20"], ["-lhitspark_core", "-lhitspark", "-pthread"]
    compile_and_run(code, CPP_HEADERS, compiler, libraries, package, tmp_path / "snippet.cpp")


@snippets("csharp")
def test_csharp(code, csharp, tmp_path):
    source = tmp_path / "Snippet.cs"
    opening = "class Snippet { static void Main() {"
    source.write_text(wrapped(code, r"using [\w.= ]+;", opening, "} }"), "utf-8")
    csharp(source)


@snippets("lua")
def test_lua(code, lua, tmp_path):
    source = tmp_path / "snippet.lua"
    source.write_text(code, "utf-8")
    lua(source)
