#include "ui/markdown/block.h"

#include "base/result.h"

namespace cere::ui::markdown {
namespace {

/// Where the piece that begins `text` ends, and how the next one follows it.
std::pair<qsizetype, Block::Join> endOfPiece(QStringView text) {
    const auto window = text.left(blockLength);
    qsizetype lineEnd = -1;
    for (qsizetype lines = 0; lines < blockLines; ++lines) {
        const auto next = window.indexOf(u'\n', lineEnd + 1);
        if (next < 0 && window.size() == text.size())
            return {text.size(), Block::Join::None};
        if (next < 0)
            break;
        lineEnd = next;
    }
    if (lineEnd >= 0)
        return {lineEnd, Block::Join::NextLine};
    const auto space = window.lastIndexOf(u' ');
    return {space > blockLength / 2 ? space + 1 : blockLength - (text[blockLength].isLowSurrogate() ? 1 : 0),
            Block::Join::SameLine};
}

} // namespace

QList<Span> spansIn(const QList<Span>& spans, qsizetype start, qsizetype length) {
    QList<Span> within;
    auto span =
        std::ranges::upper_bound(spans, start, {}, [](const Span& each) { return each.start + each.length; });
    for (; span != spans.end() && span->start < start + length; ++span) {
        const auto from = std::max(span->start, start);
        const auto to = std::min(span->start + span->length, start + length);
        within.append({.start = from - start, .length = to - from, .style = span->style, .link = span->link});
    }
    return within;
}

QList<Block> pieces(Block block) {
    const auto text = std::exchange(block.text, {});
    const auto spans = std::exchange(block.spans, {});
    QList<Block> cut;
    for (qsizetype start = 0;;) {
        const auto [length, join] = endOfPiece(QStringView{text}.sliced(start));
        cut.append(block);
        cut.last().text = text.mid(start, length);
        cut.last().spans = spansIn(spans, start, length);
        if (join == Block::Join::None)
            return cut;
        start += length + (join == Block::Join::NextLine ? 1 : 0);
        block.join = join;
        block.marker.clear();
    }
}

QList<Block> plain(const QString& text, Block::Kind kind, unsigned style) {
    Block block{.kind = kind, .text = QString{text}.replace("\r\n"_L1, "\n"_L1)};
    if (style != 0)
        block.spans = {{.length = block.text.size(), .style = style}};
    return pieces(block);
}

} // namespace cere::ui::markdown
