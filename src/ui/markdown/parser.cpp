#include "ui/markdown/parser.h"

#include "base/result.h"
#include "ui/markdown/highlighter.h"
#include "ui/markdown/links.h"

#include <md4c-html.h>

namespace cere::ui::markdown {
namespace {

using Kind = Block::Kind;

constexpr int deepestIndent = 6;
constexpr int deepestQuote = 3;
constexpr qsizetype cellLimit = 160;

/// The table of entities is in md4c's HTML writer, which gives a paragraph with four characters escaped
/// again.
QString decodedEntity(const MD_CHAR* bytes, MD_SIZE size) {
    QByteArray html;
    const auto collect = [](const MD_CHAR* part, MD_SIZE length, void* into) {
        static_cast<QByteArray*>(into)->append(part, length);
    };
    md_html(bytes, size, collect, &html, 0, 0);
    constexpr QByteArrayView opening{"<p>"};
    html = html.mid(opening.size(), html.lastIndexOf("</p>") - opening.size());
    return QString::fromUtf8(
        html.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&"));
}

QString decoded(MD_TEXTTYPE type, const MD_CHAR* bytes, MD_SIZE size) {
    if (type == MD_TEXT_NULLCHAR)
        return QChar{QChar::ReplacementCharacter};
    return type == MD_TEXT_ENTITY ? decodedEntity(bytes, size) : QString::fromUtf8(bytes, size);
}

QString textOf(const MD_ATTRIBUTE& attribute) {
    QString text;
    for (MD_SIZE at = 0, part = 0; at < attribute.size; at = attribute.substr_offsets[++part])
        text += decoded(attribute.substr_types[part], attribute.text + at,
                        attribute.substr_offsets[part + 1] - at);
    return text;
}

/// Follows md4c's callbacks, flattening lists and quotes into properties of the blocks inside them.
class Builder {
public:
    void enterBlock(MD_BLOCKTYPE type, const void* detail);
    void leaveBlock(MD_BLOCKTYPE type);
    void enterSpan(MD_SPANTYPE type, const void* detail);
    void leaveSpan(MD_SPANTYPE type);
    void addText(QString text);

    QList<Block> takeBlocks() { return std::move(m_blocks); }

private:
    struct Format {
        unsigned style = 0;
        QString link;
        QString deadLink; ///< An address that leads nowhere, to be shown after its text.
    };

    void enterItem(const MD_BLOCK_LI_DETAIL& item);
    void enterRow();
    void enterCell(const MD_BLOCK_TD_DETAIL& cell);
    void write(const QString& text, const Format& format);
    void flush();
    void append(Block block);

    QList<Block> m_blocks;
    Block m_current;
    QString m_marker;
    QList<std::optional<unsigned>> m_lists; ///< The next number of each open list that has them.
    QList<Format> m_formats{{}};
    QList<Block> m_images; ///< They follow the block that mentions them.
    qsizetype m_cells = 0;
    qsizetype m_rows = 0;
    int m_imageDepth = 0;
    int m_quoteDepth = 0;
};

void Builder::append(Block block) {
    block.marker = std::exchange(m_marker, {});
    block.indent = std::min(static_cast<int>(m_lists.size()), deepestIndent);
    block.quotes = std::min(m_quoteDepth, deepestQuote);
    if (block.kind == Kind::Table || block.kind == Kind::Image)
        m_blocks.append(std::move(block));
    else
        m_blocks += pieces(std::move(block));
}

void Builder::flush() {
    auto block = std::exchange(m_current, {});
    if (block.kind == Kind::Code) {
        block.text.chop(block.text.endsWith(u'\n') ? 1 : 0);
        block.spans = highlight(block.text, block.label);
    }
    if (block.kind == Kind::Code || block.kind == Kind::Table || !QStringView{block.text}.trimmed().isEmpty())
        append(std::move(block));
    for (const auto& image : std::exchange(m_images, {}))
        append(image);
}

void Builder::enterBlock(MD_BLOCKTYPE type, const void* detail) {
    if (m_current.kind != Kind::Table)
        flush();
    // An item that begins with a list of its own still shows its marker.
    if ((type == MD_BLOCK_UL || type == MD_BLOCK_OL) && !m_marker.isEmpty() && m_lists.size() < deepestIndent)
        append({});
    switch (type) {
    case MD_BLOCK_QUOTE:
        ++m_quoteDepth;
        break;
    case MD_BLOCK_UL:
        m_lists.append(std::nullopt);
        break;
    case MD_BLOCK_OL:
        m_lists.append(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start);
        break;
    case MD_BLOCK_LI:
        enterItem(*static_cast<const MD_BLOCK_LI_DETAIL*>(detail));
        break;
    case MD_BLOCK_HR:
        append({.kind = Kind::Rule});
        break;
    case MD_BLOCK_H:
        m_current = {.kind = Kind::Heading,
                     .level = static_cast<int>(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level)};
        break;
    case MD_BLOCK_CODE:
        m_current = {.kind = Kind::Code,
                     .label = textOf(static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)->info)};
        break;
    case MD_BLOCK_TABLE:
        m_current = {.kind = Kind::Table};
        m_rows = 0;
        break;
    case MD_BLOCK_TR:
        enterRow();
        break;
    case MD_BLOCK_TH:
    case MD_BLOCK_TD:
        enterCell(*static_cast<const MD_BLOCK_TD_DETAIL*>(detail));
        break;
    default:
        break;
    }
}

void Builder::enterItem(const MD_BLOCK_LI_DETAIL& item) {
    auto& number = m_lists.last();
    m_marker = number ? u"%1."_s.arg((*number)++) : u"•"_s;
    if (item.is_task != 0)
        m_marker = item.task_mark == ' ' ? u"☐"_s : u"☑"_s;
}

/// A long table goes on in another block, under the same header.
void Builder::enterRow() {
    if (m_rows > 1 && (m_rows > blockLines || m_rows * m_current.columns.size() > cellLimit ||
                       m_current.text.size() > 2 * blockLength)) {
        // A huge header, copied for every few rows, would multiply the text.
        const auto header = std::min(m_current.text.indexOf(u'\n'), blockLength);
        Block next{.kind = Kind::Table,
                   .join = Block::Join::NextLine,
                   .text = m_current.text.first(header),
                   .spans = spansIn(m_current.spans, 0, header),
                   .columns = m_current.columns};
        flush();
        m_current = std::move(next);
        m_rows = 1;
    }
    if (m_rows++ > 0)
        m_current.text += u'\n';
    m_cells = 0;
}

void Builder::enterCell(const MD_BLOCK_TD_DETAIL& cell) {
    if (m_cells++ > 0)
        m_current.text += u'\t';
    if (m_rows == 1) {
        m_current.columns.append(cell.align == MD_ALIGN_RIGHT    ? Qt::AlignRight
                                 : cell.align == MD_ALIGN_CENTER ? Qt::AlignHCenter
                                                                 : Qt::AlignLeft);
    }
}

void Builder::leaveBlock(MD_BLOCKTYPE type) {
    if (m_current.kind == Kind::Table && type != MD_BLOCK_TABLE)
        return;
    flush();
    if (type == MD_BLOCK_LI && !m_marker.isEmpty())
        append({});
    else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
        m_lists.removeLast();
    else if (type == MD_BLOCK_QUOTE)
        --m_quoteDepth;
}

void Builder::enterSpan(MD_SPANTYPE type, const void* detail) {
    if (type == MD_SPAN_IMG && m_imageDepth++ == 0)
        m_images.append(
            {.kind = Kind::Image, .label = textOf(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src)});
    if (m_imageDepth > 0)
        return;
    Format format{.style = m_formats.last().style, .link = m_formats.last().link};
    if (type == MD_SPAN_A) {
        const auto address = textOf(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href);
        (destinationOf(address, u"/"_s).kind == Destination::Kind::None ? format.deadLink : format.link) =
            address;
    } else {
        format.style |= type == MD_SPAN_CODE     ? Mono
                        : type == MD_SPAN_STRONG ? Strong
                        : type == MD_SPAN_DEL    ? Struck
                                                 : Emphasis;
    }
    m_formats.append(std::move(format));
}

void Builder::leaveSpan(MD_SPANTYPE type) {
    if (m_imageDepth > 0) {
        m_imageDepth -= type == MD_SPAN_IMG ? 1 : 0;
    } else if (m_formats.size() > 1) {
        if (const auto address = m_formats.takeLast().deadLink; !address.isEmpty())
            write(u" (%1)"_s.arg(address.simplified()), {.style = Muted});
    }
}

void Builder::addText(QString text) {
    if (m_imageDepth > 0)
        m_images.last().text += text;
    else if (m_current.kind == Kind::Table)
        write(text.replace(u'\t', u' ').replace(u'\n', u' '), m_formats.last());
    else
        write(text, m_formats.last());
}

void Builder::write(const QString& text, const Format& format) {
    auto& spans = m_current.spans;
    const auto start = m_current.text.size();
    m_current.text += text;
    if (format.style == 0 && format.link.isEmpty())
        return;
    if (spans.isEmpty() || spans.last().start + spans.last().length != start ||
        spans.last().style != format.style || spans.last().link != format.link)
        spans.append({.start = start, .style = format.style, .link = format.link});
    spans.last().length += text.size();
}

template <auto Method, class... Arguments>
int forward(void* builder, Arguments... arguments) {
    (static_cast<Builder*>(builder)->*Method)(std::move(arguments)...);
    return 0;
}

} // namespace

QList<Block> parse(QStringView text) {
    static constexpr MD_PARSER parser{
        .flags = MD_DIALECT_GITHUB | MD_FLAG_NOHTML,
        .enter_block = [](MD_BLOCKTYPE type, void* detail,
                          void* self) { return forward<&Builder::enterBlock>(self, type, detail); },
        .leave_block = [](MD_BLOCKTYPE type, void*,
                          void* self) { return forward<&Builder::leaveBlock>(self, type); },
        .enter_span = [](MD_SPANTYPE type, void* detail,
                         void* self) { return forward<&Builder::enterSpan>(self, type, detail); },
        .leave_span = [](MD_SPANTYPE type, void*,
                         void* self) { return forward<&Builder::leaveSpan>(self, type); },
        .text = [](MD_TEXTTYPE type, const MD_CHAR* bytes, MD_SIZE size,
                   void* self) { return forward<&Builder::addText>(self, decoded(type, bytes, size)); }};
    Builder builder;
    const auto utf8 = text.toUtf8();
    md_parse(utf8.constData(), static_cast<MD_SIZE>(utf8.size()), &parser, &builder);
    return builder.takeBlocks();
}

} // namespace cere::ui::markdown
