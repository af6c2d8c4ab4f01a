#pragma once

#include <QStringList>

/// A reply as a list of small blocks, each of which a view can lay out by itself.
namespace cere::ui::markdown {

/// No block is much longer than this, so none takes long to lay out.
inline constexpr qsizetype blockLimit = 6000;

struct Block {
    enum class Kind { Prose, Heading, Code, Table, Image, Rule };

    Kind kind = Kind::Prose;
    QString markup;    ///< Escaped rich text: prose or a heading.
    QString text;      ///< Plain text: code, or an image's description.
    QString wholeCode; ///< All of the code that this block is a piece of.
    QString label;     ///< The language of code, or the address of an image.
    QString marker;    ///< A list item's bullet, number or box.
    QStringList cells; ///< A table's, as escaped rich text, row by row from the header.
    int columns = 0;
    int level = 0; ///< A heading's.
    int indent = 0;
    bool quoted = false;

    bool operator==(const Block&) const = default;
};

/// CommonMark with GitHub's extensions. HTML stays text, no block refers to anything that Qt would load,
/// and only web and mail addresses become links.
QList<Block> parse(const QString& text);

/// Whether `address` is one that a click may open.
bool isSafeLink(const QString& address);

/// `text` in pieces of at most `blockLimit`, cut at line ends where there are any.
QStringList pieces(const QString& text);

} // namespace cere::ui::markdown
