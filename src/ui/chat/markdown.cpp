#include "ui/chat/markdown.h"

#include "base/result.h"
#include "ui/controls/theme.h"

#include <QUrl>

#include <md4c.h>

namespace cere::ui::markdown {
namespace {

using Kind = Block::Kind;

constexpr int deepestIndent = 8;
constexpr qsizetype cellLimit = 120;
constexpr qsizetype deepestSpan = 16;

QString textOf(const MD_ATTRIBUTE& attribute) {
    return QString::fromUtf8(attribute.text, attribute.size).replace("&amp;"_L1, "&"_L1);
}

/// Follows md4c's callbacks, flattening lists and quotes into properties of the blocks inside them.
class Builder {
public:
    void enterBlock(MD_BLOCKTYPE type, const void* detail);
    void leaveBlock(MD_BLOCKTYPE type);
    void enterSpan(MD_SPANTYPE type, const void* detail);
    void leaveSpan(MD_SPANTYPE type);
    void addText(MD_TEXTTYPE type, const QString& text);

    QList<Block> takeBlocks() { return std::move(m_blocks); }

private:
    struct Span {
        QString opening;
        QString closing;
    };

    void enterItem(const MD_BLOCK_LI_DETAIL& item);
    void enterRow();
    void enterCell(const MD_BLOCK_TD_DETAIL& cell);
    void addProse(const QString& text);
    void push(Span span);
    void flush();
    /// Ends the block and goes on with another like it, inside the same spans.
    void split();
    void append(Block block);

    QList<Block> m_blocks;
    Block m_current;
    QString m_marker;
    QList<std::optional<unsigned>> m_lists; ///< The next number of each open list that has them.
    QList<Span> m_spans;
    QList<Block> m_images; ///< They follow the block that mentions them.
    int m_imageDepth = 0;
    int m_quoteDepth = 0;
    bool m_hasText = false;
};

void Builder::append(Block block) {
    block.marker = std::exchange(m_marker, {});
    block.indent = std::min(static_cast<int>(m_lists.size()), deepestIndent);
    block.quoted = m_quoteDepth > 0;
    m_blocks.append(std::move(block));
}

void Builder::flush() {
    auto block = std::exchange(m_current, {});
    if (block.kind == Kind::Code) {
        if (block.text.endsWith(u'\n'))
            block.text.chop(1);
        for (const auto& piece : pieces(block.text))
            append({.kind = Kind::Code, .text = piece, .wholeCode = block.text, .label = block.label});
    } else if (block.kind == Kind::Table) {
        append(block);
    } else if (m_hasText) {
        block.markup = uR"(<p style="white-space:pre-wrap;line-height:122%">)"_s + block.markup + "</p>"_L1;
        append(block);
    }
    m_hasText = false;
    for (const auto& image : std::exchange(m_images, {}))
        append(image);
}

void Builder::split() {
    for (const auto& span : m_spans | std::views::reverse)
        m_current.markup += span.closing;
    const Block next{.kind = m_current.kind, .level = m_current.level};
    flush();
    m_current = next;
    for (const auto& span : std::as_const(m_spans))
        m_current.markup += span.opening;
}

void Builder::enterBlock(MD_BLOCKTYPE type, const void* detail) {
    if (m_current.kind != Kind::Table)
        flush();
    // An item that begins with a list of its own still shows its marker.
    if ((type == MD_BLOCK_UL || type == MD_BLOCK_OL) && !m_marker.isEmpty())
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
        m_current = {.kind = Kind::Table,
                     .columns =
                         static_cast<int>(static_cast<const MD_BLOCK_TABLE_DETAIL*>(detail)->col_count)};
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
    if (m_current.cells.size() < cellLimit + m_current.columns)
        return;
    const Block next{
        .kind = Kind::Table, .cells = m_current.cells.first(m_current.columns), .columns = m_current.columns};
    flush();
    m_current = next;
}

void Builder::enterCell(const MD_BLOCK_TD_DETAIL& cell) {
    const auto align = cell.align == MD_ALIGN_RIGHT    ? u"right"_s
                       : cell.align == MD_ALIGN_CENTER ? u"center"_s
                                                       : u"left"_s;
    m_current.markup = uR"(<p align="%1">)"_s.arg(align);
}

void Builder::leaveBlock(MD_BLOCKTYPE type) {
    if (m_current.kind == Kind::Table && type != MD_BLOCK_TABLE) {
        if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
            m_current.cells.append(std::exchange(m_current.markup, {}) + "</p>"_L1);
        return;
    }
    flush();
    if (type == MD_BLOCK_LI && !m_marker.isEmpty())
        append({});
    else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
        m_lists.removeLast();
    else if (type == MD_BLOCK_QUOTE)
        --m_quoteDepth;
}

void Builder::push(Span span) {
    m_spans.append(m_spans.size() < deepestSpan ? std::move(span) : Span{});
    m_current.markup += m_spans.last().opening;
}

void Builder::enterSpan(MD_SPANTYPE type, const void* detail) {
    const auto& theme = Theme::instance();
    if (type == MD_SPAN_IMG && m_imageDepth++ == 0)
        m_images.append(
            {.kind = Kind::Image, .label = textOf(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src)});
    if (m_imageDepth > 0)
        return;

    if (type == MD_SPAN_A) {
        const auto address = textOf(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href);
        const auto escaped = address.toHtmlEscaped();
        if (isSafeLink(address))
            push({uR"(<a href="%1" style="color:%2">)"_s.arg(escaped, theme.accent.name()), u"</a>"_s});
        else
            push({{}, uR"(<span style="color:%1"> (%2)</span>)"_s.arg(theme.textMuted.name(), escaped)});
    } else if (type == MD_SPAN_CODE) {
        push({uR"(<span style="font-family:'%1',monospace;font-size:%2px;color:%3">)"_s.arg(
                  theme.codeFont.families().last(), QString::number(theme.codeFont.pixelSize()),
                  theme.accent.lighter(125).name()),
              u"</span>"_s});
    } else if (type == MD_SPAN_STRONG) {
        push({uR"(<span style="font-weight:600">)"_s, u"</span>"_s});
    } else {
        push(type == MD_SPAN_DEL ? Span{u"<s>"_s, u"</s>"_s} : Span{u"<i>"_s, u"</i>"_s});
    }
}

void Builder::leaveSpan(MD_SPANTYPE type) {
    if (m_imageDepth > 0) {
        m_imageDepth -= type == MD_SPAN_IMG ? 1 : 0;
    } else if (!m_spans.isEmpty()) {
        const auto closing = m_spans.takeLast().closing;
        m_current.markup += closing;
        m_hasText = m_hasText || closing.startsWith("<span"_L1);
    }
}

void Builder::addText(MD_TEXTTYPE type, const QString& text) {
    const auto plain = type == MD_TEXT_NULLCHAR ? QString{QChar::ReplacementCharacter} : text;
    if (m_imageDepth > 0) {
        m_images.last().text += plain;
    } else if (m_current.kind == Kind::Code) {
        m_current.text += plain;
    } else if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR) {
        if (m_current.kind != Kind::Table && m_current.markup.size() > blockLimit)
            split();
        else if (m_hasText)
            m_current.markup += "<br>"_L1;
    } else if (type == MD_TEXT_ENTITY) {
        m_current.markup += text; // md4c has checked its form, and Qt decodes it into text.
        m_hasText = true;
    } else {
        addProse(plain);
    }
}

void Builder::addProse(const QString& text) {
    for (const auto& piece : pieces(text)) {
        if (m_current.kind != Kind::Table && m_hasText &&
            m_current.markup.size() + piece.size() > 2 * blockLimit)
            split();
        m_current.markup += piece.toHtmlEscaped();
        m_hasText = true;
    }
}

template <auto Method, class... Arguments>
int forward(void* builder, Arguments... arguments) {
    (static_cast<Builder*>(builder)->*Method)(arguments...);
    return 0;
}

} // namespace

QList<Block> parse(const QString& text) {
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
        .text =
            [](MD_TEXTTYPE type, const MD_CHAR* bytes, MD_SIZE size, void* self) {
                return forward<&Builder::addText>(self, type, QString::fromUtf8(bytes, size));
            }};
    Builder builder;
    const auto utf8 = text.toUtf8();
    md_parse(utf8.constData(), static_cast<MD_SIZE>(utf8.size()), &parser, &builder);
    return builder.takeBlocks();
}

bool isSafeLink(const QString& address) {
    const QUrl url{address};
    const bool isWeb = url.scheme() == "http"_L1 || url.scheme() == "https"_L1;
    return url.isValid() && (isWeb ? !url.host().isEmpty() : url.scheme() == "mailto"_L1);
}

QStringList pieces(const QString& text) {
    QStringList cut;
    QStringView rest = text;
    while (rest.size() > blockLimit) {
        const auto lineEnd = rest.first(blockLimit).lastIndexOf(u'\n');
        const auto length = lineEnd > 0 ? lineEnd : blockLimit - (rest[blockLimit].isLowSurrogate() ? 1 : 0);
        cut.append(rest.first(length).toString());
        rest = rest.sliced(lineEnd > 0 ? length + 1 : length);
    }
    return cut << rest.toString();
}

} // namespace cere::ui::markdown
