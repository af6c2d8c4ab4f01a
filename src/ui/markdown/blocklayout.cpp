#include "ui/markdown/blocklayout.h"

#include "ui/controls/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <span>

namespace cere::ui::markdown {
namespace {

constexpr qreal lineSpacing = 1.55;
constexpr qreal unwrapped = 100'000;

QFont fontOf(const Block& block) {
    const auto& theme = Theme::instance();
    if (block.kind == Block::Kind::Code)
        return theme.codeFont;
    if (block.kind == Block::Kind::Table)
        return theme.bodyFont;
    if (block.kind != Block::Kind::Heading)
        return theme.messageFont;
    auto font = theme.headingFont;
    if (block.level != 2)
        font.setPixelSize(block.level == 1 ? (font.pixelSize() + theme.titleFont.pixelSize()) / 2
                                           : theme.messageFont.pixelSize());
    return font;
}

QColor inkOf(const Span& span) {
    const auto& theme = Theme::instance();
    const auto has = [&](Style style) { return (span.style & style) != 0; };
    if (!span.link.isEmpty() || has(Keyword))
        return theme.accent;
    if (has(Name))
        return QColor::fromHsl((theme.accent.hslHue() + 60) % 360, 200,
                               theme.text.lightness() > 128 ? 210 : 80);
    return has(Quoted)    ? theme.success
           : has(Number)  ? theme.warning
           : has(Removed) ? theme.danger
           : has(Muted)   ? theme.textMuted
                          : theme.text;
}

QTextLayout::FormatRange formatOf(const Span& span, const QFont& base) {
    QTextCharFormat format;
    if ((span.style & Mono) != 0) {
        auto mono = Theme::instance().codeFont;
        mono.setPixelSize(qRound(base.pixelSize() * 0.88));
        format.setFont(mono);
    }
    if ((span.style & Strong) != 0)
        format.setFontWeight(QFont::DemiBold);
    if ((span.style & Emphasis) != 0)
        format.setFontItalic(true);
    if ((span.style & Struck) != 0)
        format.setFontStrikeOut(true);
    if (!span.link.isEmpty())
        format.setFontUnderline(true);
    format.setForeground(inkOf(span));
    return {.start = static_cast<int>(span.start), .length = static_cast<int>(span.length), .format = format};
}

/// Widens the spaces beside inline code, whose ground reaches into them.
QList<QTextLayout::FormatRange> roomAround(const Span& span, const QString& text) {
    QList<QTextLayout::FormatRange> spaces;
    for (const auto at : {span.start - 1, span.start + span.length}) {
        if ((span.style & Mono) == 0 || at < 0 || at >= text.size() || text[at] != u' ')
            continue;
        spaces.append({.start = static_cast<int>(at), .length = 1});
        spaces.last().format.setFontLetterSpacingType(QFont::AbsoluteSpacing);
        spaces.last().format.setFontLetterSpacing(3);
    }
    return spaces;
}

/// Calls `visit` with the area of a stretch of text on each line that it is on.
void visitAreas(const QTextLayout& text, int start, int end,
                const std::function<void(const QRectF&)>& visit) {
    for (int index = 0; index < text.lineCount(); ++index) {
        const auto line = text.lineAt(index);
        const int from = std::max(start, line.textStart());
        const int to = std::min(end, line.textStart() + line.textLength());
        if (from >= to)
            continue;
        const auto [left, right] = std::minmax({line.cursorToX(from), line.cursorToX(to)});
        visit({left, line.y(), right - left, line.height()});
    }
}

std::unique_ptr<QTextLayout> styledText(const QString& text, const QList<Span>& spans, const QFont& font,
                                        Qt::Alignment alignment, bool fromRight) {
    QTextOption option{fromRight && alignment == Qt::AlignLeft ? Qt::AlignRight : alignment};
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTabStopDistance(font.pixelSize() * 2.4);
    option.setUseDesignMetrics(true);
    option.setTextDirection(fromRight ? Qt::RightToLeft : Qt::LeftToRight);
    QList<QTextLayout::FormatRange> formats;
    for (const auto& span : spans)
        formats << formatOf(span, font) << roomAround(span, text);
    auto layout = std::make_unique<QTextLayout>(text, font);
    layout->setTextOption(option);
    layout->setFormats(formats);
    layout->setCacheEnabled(true);
    return layout;
}

} // namespace

void BlockLayout::layOut(const Block& block, qreal width) {
    if (const auto font = fontOf(block); font != m_font || block.columns != m_columns) {
        m_parts.clear();
        m_font = font;
        m_columns = block.columns;
        m_lineHeight = std::round(font.pixelSize() * lineSpacing);
    }
    shape(block);
    if (m_columns.isEmpty())
        stack(width);
    else
        tabulate(width);
}

void BlockLayout::shape(const Block& block) {
    const auto columns = m_columns.size();
    qsizetype index = 0;
    for (qsizetype start = 0, end = 0; start <= block.text.size(); start = ++end, ++index) {
        while (end < block.text.size() && block.text[end] != u'\n' &&
               (columns == 0 || block.text[end] != u'\t'))
            ++end;
        const auto text = block.text.sliced(start, end - start);
        const auto spans = spansIn(block.spans, start, end - start);
        if (index == std::ssize(m_parts))
            m_parts.emplace_back();
        auto& part = m_parts[index];
        if (!part.text || part.text->text() != text || part.spans != spans) {
            const auto& font = index < columns ? Theme::instance().strongFont : m_font;
            const auto alignment = columns == 0 ? Qt::AlignLeft : m_columns[index % columns];
            const bool fromRight = block.kind != Block::Kind::Code && text.isRightToLeft();
            part = {.spans = spans, .text = styledText(text, spans, font, alignment, fromRight)};
        }
        part.start = start;
    }
    m_parts.resize(index);
}

/// Lines are of one height and share one baseline, whatever fonts they use.
void BlockLayout::wrap(Part& part, qreal width) const {
    if (std::exchange(part.width, width) == width)
        return;
    const QFontMetricsF metrics{m_font};
    const auto baseline = std::round((m_lineHeight + metrics.ascent() - metrics.descent()) / 2);
    part.size = {0, 0};
    part.text->beginLayout();
    for (auto line = part.text->createLine(); line.isValid(); line = part.text->createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, part.size.height() + baseline - line.ascent()});
        part.size = {std::max(part.size.width(), std::ceil(line.naturalTextWidth())),
                     part.size.height() + m_lineHeight};
    }
    part.text->endLayout();
}

void BlockLayout::stack(qreal width) {
    m_size = {0, 0};
    for (auto& part : m_parts) {
        wrap(part, width);
        part.origin = {0, m_size.height()};
        part.area = {part.origin, QSizeF{width, part.size.height()}};
        m_size = {std::max(m_size.width(), part.size.width()), part.area.bottom()};
    }
}

/// Columns take their natural widths where those fit. Otherwise the wide ones wrap, down to a readable width,
/// and after that the table scrolls.
QList<qreal> BlockLayout::columnWidths(qreal width) {
    const auto& theme = Theme::instance();
    QList<qreal> widths(m_columns.size());
    for (qsizetype index = 0; auto& part : m_parts) {
        if (part.naturalWidth < 0) {
            wrap(part, unwrapped);
            part.naturalWidth = part.size.width() + 1;
        }
        auto& column = widths[index++ % widths.size()];
        column = std::max(column, part.naturalWidth + (2 * theme.spaceM));
    }
    const auto totalUnder = [&](qreal cap) {
        return std::accumulate(widths.begin(), widths.end(), 0.0,
                               [cap](qreal sum, qreal each) { return sum + std::min(each, cap); });
    };
    auto cap = width;
    while (cap > 5 * theme.spaceXxl && totalUnder(cap) > width)
        cap -= theme.spaceS;
    const auto spare = std::floor(std::max(0.0, width - totalUnder(cap)) / static_cast<qreal>(widths.size()));
    for (auto& column : widths)
        column = std::min(column, cap) + spare;
    widths.last() += std::max(0.0, width - totalUnder(unwrapped));
    return widths;
}

void BlockLayout::tabulate(qreal width) {
    const QPointF padding(Theme::instance().spaceM, Theme::instance().spaceS - 1);
    const auto widths = columnWidths(width);
    m_size = {std::accumulate(widths.begin(), widths.end(), 0.0), 0};
    for (qsizetype first = 0; first < std::ssize(m_parts); first += widths.size()) {
        const auto row =
            std::span{m_parts}.subspan(first, std::min(widths.size(), std::ssize(m_parts) - first));
        qreal height = 0;
        for (qsizetype column = 0; auto& cell : row) {
            wrap(cell, widths[column++] - (2 * padding.x()));
            height = std::max(height, cell.size.height() + (2 * padding.y()));
        }
        qreal left = 0;
        for (qsizetype column = 0; auto& cell : row) {
            cell.area = {left, m_size.height(), widths[column], height};
            cell.origin = cell.area.topLeft() + padding;
            left += widths[column++];
        }
        m_size.rheight() += height;
    }
}

bool BlockLayout::isRightToLeft() const {
    return m_columns.isEmpty() && !m_parts.empty() &&
           m_parts.front().text->textOption().textDirection() == Qt::RightToLeft;
}

std::pair<const BlockLayout::Part*, QTextLine> BlockLayout::lineAt(QPointF point) const {
    const auto x = std::min(point.x(), m_parts.back().area.right() - 1);
    const auto found = std::ranges::find_if(
        m_parts, [&](const Part& part) { return point.y() < part.area.bottom() && x < part.area.right(); });
    const auto& part = found == m_parts.end() ? m_parts.back() : *found;
    const auto line = static_cast<int>((point.y() - part.origin.y()) / m_lineHeight);
    return {&part, part.text->lineAt(std::clamp(line, 0, part.text->lineCount() - 1))};
}

qsizetype BlockLayout::positionAt(QPointF point) const {
    if (m_parts.empty() || point.y() < 0)
        return 0;
    const auto [part, line] = lineAt(point);
    return part->start + (point.y() >= m_size.height()
                              ? m_parts.back().start - part->start + m_parts.back().text->text().size()
                              : line.xToCursor(point.x() - part->origin.x()));
}

qsizetype BlockLayout::characterAt(QPointF point) const {
    if (m_parts.empty() || point.y() < 0 || point.y() >= m_size.height())
        return -1;
    const auto [part, line] = lineAt(point);
    const auto inside = point - part->origin;
    const auto [left, right] =
        std::minmax({line.cursorToX(line.textStart()), line.cursorToX(line.textStart() + line.textLength())});
    const bool onText = inside.x() >= std::min(left, line.naturalTextRect().left()) &&
                        inside.x() <= std::max(right, line.naturalTextRect().right());
    return onText && inside.y() < part->size.height()
               ? part->start + line.xToCursor(inside.x(), QTextLine::CursorOnCharacter)
               : -1;
}

void BlockLayout::paintGrid(QPainter& painter) const {
    const auto& theme = Theme::instance();
    QPainterPath frame;
    frame.addRoundedRect(QRectF{{}, m_size}.adjusted(0.5, 0.5, -0.5, -0.5), theme.radiusControl,
                         theme.radiusControl);
    painter.save();
    painter.setClipRect(QRectF{0, 0, m_size.width(), m_parts.front().area.bottom()}, Qt::IntersectClip);
    painter.fillPath(frame, theme.surface);
    painter.restore();
    painter.strokePath(frame, theme.outline);
    for (const auto& cell : m_parts) {
        if (cell.area.left() == 0 && cell.area.top() > 0)
            painter.fillRect(QRectF{0, cell.area.top(), m_size.width(), 1}, theme.outline);
    }
}

void BlockLayout::paint(QPainter& painter, qsizetype selectionStart, qsizetype selectionEnd) const {
    const auto& theme = Theme::instance();
    if (!m_columns.isEmpty() && !m_parts.empty())
        paintGrid(painter);
    auto selected = theme.accent;
    selected.setAlphaF(0.35F);
    for (const auto& part : m_parts) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.stateLayer(true, false));
        for (const auto& span : part.spans) {
            if ((span.style & Mono) == 0)
                continue;
            visitAreas(*part.text, static_cast<int>(span.start), static_cast<int>(span.start + span.length),
                       [&](const QRectF& area) {
                           painter.drawRoundedRect(area.translated(part.origin).adjusted(-3, 0, 3, 1),
                                                   theme.radiusChip, theme.radiusChip);
                       });
        }
        QList<QTextLayout::FormatRange> selection;
        const auto from = std::max(selectionStart - part.start, qsizetype{0});
        if (const auto to = std::min(selectionEnd - part.start, part.text->text().size()); from < to) {
            selection.append({.start = static_cast<int>(from), .length = static_cast<int>(to - from)});
            selection.last().format.setBackground(selected);
        }
        painter.setPen(theme.text);
        part.text->draw(&painter, part.origin, selection);
    }
}

} // namespace cere::ui::markdown
