#include "ui/markdown/languages.h"

namespace cere::ui::markdown {
namespace {

constexpr Language likeC(QStringView names, QStringView quotes, QStringView keywords) {
    return {.names = names,
            .lineComment = u"//",
            .commentStart = u"/*",
            .commentEnd = u"*/",
            .quotes = quotes,
            .keywords = keywords};
}

constexpr std::array knownLanguages{
    likeC(
        u"c h cpp c++ cc cxx hpp objc cuda glsl", u"\"'",
        u"alignas auto bool break case catch char class co_await co_return co_yield concept const consteval "
        "constexpr continue decltype default define delete do double else endif enum explicit extern false "
        "final float for friend goto if ifdef ifndef include inline int long mutable namespace new noexcept "
        "nullptr operator override pragma private protected public requires return short signed sizeof "
        "static "
        "struct switch template this throw true try typedef typename union unsigned using virtual void "
        "volatile while"),
    likeC(u"rust rs", u"\"",
          u"as async await break const continue crate dyn else enum extern false fn for if impl in let loop "
          u"match "
          "mod move mut pub ref return self static struct super trait true type unsafe use where while"),
    likeC(u"go golang", u"\"'`",
          u"break case chan const continue default defer else fallthrough false for func go goto if import "
          "interface map nil package range return select struct switch true type var"),
    likeC(
        u"javascript js jsx mjs cjs typescript ts tsx qml", u"\"'`",
        u"as async await break case catch class const continue default delete do else enum export extends "
        u"false "
        "finally for from function if implements import in instanceof interface let new null of private "
        "property public readonly required return signal static super switch this throw true try type typeof "
        "undefined var void while yield"),
    likeC(
        u"java kotlin kt kts scala csharp cs c# swift dart groovy gradle php zig proto", u"\"'",
        u"abstract async await boolean break case catch class const continue data default do double else "
        u"enum "
        "extends false final finally float fn for foreach fun func function guard if implements import in "
        "int "
        "interface is let long namespace new nil null object override package private protected pub public "
        "record return self static string struct super switch this throw throws true try using val var void "
        "when while"),
    Language{.names = u"python py python3 pyi",
             .lineComment = u"#",
             .keywords =
                 u"False None True and as assert async await break case class continue def del elif else "
                 "except finally for from global if import in is lambda match nonlocal not or pass raise "
                 "return self try while with yield"},
    Language{.names = u"ruby rb elixir ex exs perl pl r julia jl nix",
             .lineComment = u"#",
             .keywords =
                 u"begin case class def defmodule defp do else elsif end ensure false fn for function if "
                 "import in inherit let module my nil null rec require rescue return self sub then true "
                 "unless until use when while with yield"},
    Language{.names = u"sh bash zsh fish shell console make makefile cmake dockerfile docker",
             .lineComment = u"#",
             .keywords =
                 u"ARG CMD COPY ENTRYPOINT ENV EXPOSE FROM RUN WORKDIR alias case cd do done echo elif "
                 "else end esac exec exit export fi for function if in local return set source sudo then "
                 "until while"},
    Language{.names = u"lua",
             .lineComment = u"--",
             .keywords =
                 u"and break do else elseif end false for function if in local nil not or repeat return "
                 "then true until while"},
    Language{
        .names = u"haskell hs elm",
        .lineComment = u"--",
        .commentStart = u"{-",
        .commentEnd = u"-}",
        .quotes = u"\"",
        .keywords =
            u"case class data deriving do else if import in instance let module newtype of then type where"},
    Language{.names = u"sql sqlite postgresql mysql",
             .lineComment = u"--",
             .commentStart = u"/*",
             .commentEnd = u"*/",
             .keywords =
                 u"all alter and as asc begin between by case commit create default delete desc distinct "
                 "drop else end exists from group having in index inner insert into is join key left like "
                 "limit not null on or order primary references select set table then union unique update "
                 "values when where with",
             .ignoresCase = true},
    Language{.names = u"json jsonc json5 jsonl",
             .lineComment = u"//",
             .quotes = u"\"",
             .keyEnds = u":",
             .keywords = u"false null true"},
    Language{.names = u"yaml yml", .lineComment = u"#", .keyEnds = u":", .keywords = u"false null true"},
    Language{.names = u"toml ini conf cfg env hyprlang properties",
             .lineComment = u"#",
             .keyEnds = u"=",
             .keywords = u"false true"},
    Language{.names = u"css scss less",
             .commentStart = u"/*",
             .commentEnd = u"*/",
             .keyEnds = u":",
             .keywords = u"import important media"},
    Language{.names = u"html xml svg vue svelte",
             .commentStart = u"<!--",
             .commentEnd = u"-->",
             .quotes = u"\"",
             .keyEnds = u"=",
             .hasTags = true},
};

} // namespace

const Language* languageNamed(const QString& name) {
    for (const auto& language : knownLanguages) {
        if (language.names.split(u' ').contains(name))
            return &language;
    }
    return nullptr;
}

} // namespace cere::ui::markdown
