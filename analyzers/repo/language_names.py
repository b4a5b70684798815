"""Languages by file name, called what GitHub calls them. Data and prose formats are absent on purpose."""

_ENDINGS = {
    "ABAP": "abap", "Ada": "ada adb ads", "Agda": "agda", "Apex": "trigger", "AppleScript": "applescript",
    "Assembly": "asm s nasm", "Astro": "astro", "AutoHotkey": "ahk", "Awk": "awk", "Batchfile": "bat cmd",
    "Bicep": "bicep", "Blade": "blade.php", "C": "c", "C#": "cs csx",
    "C++": "cpp cc cxx c++ hpp hh hxx inl ipp ino cppm ixx",
    "Cairo": "cairo", "Clojure": "clj cljs cljc", "CMake": "cmake", "COBOL": "cob cbl", "CoffeeScript": "coffee",
    "Common Lisp": "lisp asd", "Crystal": "cr", "CSS": "css pcss", "Cuda": "cu cuh", "CUE": "cue", "Cython": "pyx pxd",
    "D": "d", "Dart": "dart", "Dhall": "dhall", "Dockerfile": "dockerfile", "EJS": "ejs", "Elixir": "ex exs",
    "Elm": "elm", "Emacs Lisp": "el", "Erlang": "erl hrl", "F#": "fs fsi fsx", "Fennel": "fnl",
    "Fortran": "f f77 for f90 f95 f03 f08", "GDScript": "gd", "GDShader": "gdshader", "Game Maker Language": "gml",
    "Gherkin": "feature", "Gleam": "gleam", "GLSL": "glsl vert frag vsh fsh", "Go": "go", "Groovy": "groovy",
    "Hack": "hack", "Haml": "haml", "Handlebars": "hbs handlebars", "Haskell": "hs lhs hsc", "Haxe": "hx",
    "HCL": "tf hcl", "HLSL": "hlsl cginc", "HTML": "html htm xhtml heex erb cshtml razor", "Idris": "idr",
    "Janet": "janet", "Java": "java", "JavaScript": "js mjs cjs jsx", "Jinja": "jinja jinja2 j2",
    "Jsonnet": "jsonnet libsonnet", "Julia": "jl", "Jupyter Notebook": "ipynb", "Just": "just", "Kotlin": "kt kts",
    "Lean": "lean", "Less": "less", "Liquid": "liquid", "Lua": "lua", "Luau": "luau", "M4": "m4", "Makefile": "mk mak",
    "Metal": "metal", "Mojo": "mojo", "Move": "move", "Mustache": "mustache", "Nextflow": "nf", "Nim": "nim nims",
    "Nix": "nix", "Nunjucks": "njk", "Nushell": "nu", "Objective-C": "m", "Objective-C++": "mm", "OCaml": "ml mli",
    "Odin": "odin", "OpenSCAD": "scad", "Pascal": "pas dpr lpr", "Perl": "pl pm", "PHP": "php phtml",
    "PowerShell": "ps1 psm1", "Processing": "pde", "Pug": "pug jade", "Puppet": "pp", "PureScript": "purs",
    "Python": "py pyi pyw", "QML": "qml", "R": "r", "Racket": "rkt", "Raku": "raku rakumod", "Reason": "re rei",
    "Ren'Py": "rpy", "ReScript": "res resi", "Ruby": "rb rake gemspec ru", "Rust": "rs", "Sass": "sass",
    "Scala": "scala sbt", "Scheme": "scm ss sld", "SCSS": "scss", "ShaderLab": "shader",
    "Shell": "sh bash zsh fish ksh bats zsh-theme", "Slim": "slim", "Solidity": "sol", "Standard ML": "sml",
    "Starlark": "bzl star bazel", "Stylus": "styl", "Svelte": "svelte", "Swift": "swift", "SystemVerilog": "sv svh",
    "Tcl": "tcl", "templ": "templ", "TeX": "tex sty", "Twig": "twig", "TypeScript": "ts tsx mts cts", "Typst": "typ",
    "Vala": "vala", "Verilog": "v", "VHDL": "vhd vhdl", "Vim Script": "vim", "Visual Basic .NET": "vb", "Vue": "vue",
    "Vyper": "vy", "WGSL": "wgsl", "XSLT": "xsl xslt", "Yacc": "y", "Zig": "zig",
}  # fmt: skip
BY_ENDING = {ending: name for name, endings in _ENDINGS.items() for ending in endings.split()}
BY_FILE_NAME = {
    "makefile": "Makefile", "gnumakefile": "Makefile", "cmakelists.txt": "CMake", "dockerfile": "Dockerfile",
    "containerfile": "Dockerfile", "rakefile": "Ruby", "gemfile": "Ruby", "vagrantfile": "Ruby", "justfile": "Just",
    "meson.build": "Meson", "jenkinsfile": "Groovy",
}  # fmt: skip
BY_INTERPRETER = {
    "sh": "Shell", "bash": "Shell", "zsh": "Shell", "dash": "Shell", "fish": "Shell", "python": "Python",
    "node": "JavaScript", "ruby": "Ruby", "perl": "Perl", "php": "PHP", "lua": "Lua", "pwsh": "PowerShell",
}  # fmt: skip

# Endings that several formats share: the first pattern found near the file's start decides. None is no source.
BY_CONTENT: dict[str, tuple[tuple[bytes, str | None], ...]] = {
    "m": ((rb"^\s*(#import|#include|@implementation|@import)", "Objective-C"), (rb"^\s*(%|function\b)", "MATLAB")),
    "v": ((rb"^\s*(Require|From \S+ Require|Theorem|Lemma)\b", "Rocq Prover"), (rb"^(pub )?fn |^module \w+\s*$", "V")),
    "pl": ((rb"^[^#\n]*:-", "Prolog"),),
    "fs": ((rb"^\s*(#version|uniform |varying |precision )", "GLSL"),),
    "d": ((rb"\.o\s*:", None),),
    "pp": ((rb"(?i)^\s*(unit|program) \w+;", "Pascal"),),
    "ts": ((rb"<!DOCTYPE TS>|<TS[ >]", None),),
    "res": ((rb"^RS[RC]C", None),),  # Godot's
    "tsx": ((rb"^<tileset ", None),),
}  # fmt: skip

FAMILIES = {"h": ("C", "C++", "Objective-C", "Objective-C++")}
"""An ending that belongs to whichever of these its neighbours are written in."""

NAMES = {name.lower().replace(" ", "-"): name for name in (*_ENDINGS, "MATLAB", "V", "Prolog", "Meson")}
"""By the spelling that `linguist-language` takes."""
