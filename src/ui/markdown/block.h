#pragma once

#include <QQmlEngine>
#include <QStringList>

/// A reply as a list of small blocks, each of which a view can lay out by itself. A block is plain text with
/// styled stretches. No markup is ever made, so nothing in a reply can load or run anything.
namespace cere::ui::markdown {

/// No block is much longer than this, so none takes long to lay out or to paint.
inline constexpr qsizetype blockLength = 2000;
inline constexpr qsizetype blockLines = 30;

enum Style : quint16 {
    Emphasis = 1U << 0U,
    Strong = 1U << 1U,
    Struck = 1U << 2U,
    Mono = 1U << 3U,
    Muted = 1U << 4U,
    // The colours of highlighted code.
    Keyword = 1U << 5U,
    Quoted = 1U << 6U,
    Number = 1U << 7U,
    Name = 1U << 8U,
    Removed = 1U << 9U,
};

struct Span {
    qsizetype start = 0;
    qsizetype length = 0;
    unsigned style = 0;
    QString link;

    bool operator==(const Span&) const = default;
};

struct Block {
    Q_GADGET
    QML_VALUE_TYPE(markdownBlock)
    Q_PROPERTY(QString text MEMBER text CONSTANT)
    Q_PROPERTY(QString label MEMBER label CONSTANT)
    Q_PROPERTY(QString marker MEMBER marker CONSTANT)
    Q_PROPERTY(int indent MEMBER indent CONSTANT)
    Q_PROPERTY(int quotes MEMBER quotes CONSTANT)
    Q_PROPERTY(bool continues READ continues CONSTANT)
public:
    enum class Kind : quint8 { Prose, Heading, Code, Table, Image, Rule };
    /// How a block follows the one before it, when both are pieces of one that was too long.
    enum class Join : quint8 { None, NextLine, SameLine };

    bool continues() const { return join != Join::None; }
    bool operator==(const Block&) const = default;

    Kind kind = Kind::Prose;
    Join join = Join::None;
    /// Lines end in line feeds. A table's cells are parted by tabs, and each of its pieces begins with the
    /// header.
    QString text;
    QList<Span> spans; ///< In order, and never overlapping.
    QString label;     ///< The language of code, or the address of an image.
    QString marker;    ///< A list item's bullet, number or box.
    QList<Qt::Alignment> columns;
    int level = 0; ///< A heading's.
    int indent = 0;
    int quotes = 0;
};

/// The spans within `length` units from `start`, counted from there.
QList<Span> spansIn(const QList<Span>& spans, qsizetype start, qsizetype length);

/// `block` in pieces that keep to the limits, cut at line ends or spaces where there are any.
QList<Block> pieces(Block block);

/// Text that is shown as it is, in pieces.
QList<Block> plain(const QString& text, Block::Kind kind = Block::Kind::Prose, unsigned style = 0);

} // namespace cere::ui::markdown
