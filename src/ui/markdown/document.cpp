#include "ui/markdown/document.h"

#include "base/result.h"
#include "ui/markdown/parser.h"

#include <QRegularExpression>

namespace cere::ui::markdown {
namespace {

constexpr qsizetype shortestSegment = 2000;
constexpr qsizetype longestSegment = 16'000;
constexpr qsizetype definitionsLimit = 16'000;
/// A line of plain text. What the parser makes of it tells which block is open before it.
constexpr QStringView probe = u"\uFDD0";

/// Whether a line that begins so, after a blank one, is outside any list or indented code.
bool leavesContainers(QStringView line) {
    static const QRegularExpression inside{uR"(^(\s|[-+*](\s|$)|\d{1,9}[.)](\s|$)))"_s};
    // As Latin-1, since the cut may halve an emoji, and then nothing would match.
    return !inside.match(QString::fromLatin1(line.left(12).toLatin1())).hasMatch();
}

/// The start of the first whole line from `from` on that follows a blank line and leaves containers, or -1.
qsizetype nextBoundary(QStringView text, qsizetype from) {
    for (auto end = text.indexOf(u'\n', from); end > 0;) {
        const auto next = text.indexOf(u'\n', end + 1);
        const bool afterBlank = text.first(end).endsWith(u'\n') || text.first(end).endsWith(u"\n\r");
        if (next >= 0 && afterBlank && leavesContainers(text.sliced(end + 1, next - end)))
            return end + 1;
        end = next;
    }
    return -1;
}

/// The lines in the last block and the pieces that it continues. A table's header counts once.
qsizetype linesOfLast(const QList<Block>& blocks) {
    qsizetype lines = 0;
    for (const auto& block : blocks | std::views::reverse) {
        const bool addsLine = block.join == Block::Join::None || &block == blocks.constData() ||
                              (block.join == Block::Join::NextLine && block.kind == Block::Kind::Code);
        lines += block.text.count(u'\n') + (addsLine ? 1 : 0);
        if (!block.continues())
            break;
    }
    return lines;
}

} // namespace

bool Document::update(const QString& text, QDeadlineTimer deadline) {
    if (!text.startsWith(m_seen))
        *this = {};
    gatherDefinitions(text);
    m_blocks.resize(m_settledBlocks);
    for (;;) {
        const auto rest = QStringView{text}.sliced(m_settledLength);
        if (!settleAtBlankLine(rest.left(longestSegment))) {
            if (rest.size() <= longestSegment) {
                m_blocks += parseSegment(rest);
                return true;
            }
            settleByForce(rest);
        }
        if (deadline.hasExpired())
            return false;
    }
}

/// A definition may stand far from its uses, so a new one has everything parsed again.
void Document::gatherDefinitions(QStringView text) {
    for (auto end = text.indexOf(u'\n', m_seen.size()); end >= 0; end = text.indexOf(u'\n', end + 1)) {
        const auto start = std::exchange(m_lineStart, end + 1);
        const auto line = text.sliced(start, end + 1 - start);
        if (line.size() > shortestSegment || !line.trimmed().startsWith(u'[') || !line.contains(u"]:") ||
            m_definitions.size() > definitionsLimit || !parse(line).isEmpty())
            continue;
        m_definitions += line;
        m_settledBlocks = m_settledLength = m_nextTry = 0;
        m_carry = {};
    }
    m_seen += text.sliced(m_seen.size());
}

QList<Block> Document::parseSegment(QStringView segment, QStringView after) const {
    // A text of one segment finds its own definitions, by CommonMark's exact rules.
    const bool needsDefinitions =
        !m_definitions.isEmpty() && m_seen.size() > shortestSegment && segment.contains(u']');
    auto source = needsDefinitions ? m_definitions + u'\n' : QString{};
    source.append(m_carry.opening).append(segment).append(after);
    auto blocks = parse(source);
    if (!blocks.isEmpty() && m_carry.join != Block::Join::None)
        blocks.first().join = m_carry.join;
    return blocks;
}

bool Document::settleAtBlankLine(QStringView rest) {
    for (;;) {
        const auto end = nextBoundary(rest, std::max(m_nextTry, shortestSegment));
        if (end < 0)
            return false;
        auto blocks = parseSegment(rest.first(end), probe);
        if (!blocks.isEmpty() && blocks.last().kind == Block::Kind::Prose &&
            blocks.takeLast().text == probe) {
            settle(blocks, rest.first(end), {});
            return true;
        }
        m_nextTry = end + (end / 2); // It is inside a fence, which may have many blank lines.
    }
}

void Document::settleByForce(QStringView rest) {
    const auto window = rest.first(longestSegment);
    // A line that is not indented is the least likely to be inside an item.
    auto end = window.chopped(1).lastIndexOf(u'\n') + 1;
    for (auto start = end; start > longestSegment / 2;
         start = window.first(start - 1).lastIndexOf(u'\n') + 1) {
        if (!window[start].isSpace()) {
            end = start;
            break;
        }
    }
    const bool midLine = end < shortestSegment;
    if (midLine) {
        // Between two characters that are not spaces, which Markdown would drop at a line's ends.
        end = longestSegment;
        while (end > longestSegment / 2 && (rest[end].isSpace() || rest[end - 1].isSpace()))
            --end;
        end -= rest[end].isLowSurrogate() ? 1 : 0;
    }
    const auto segment = rest.first(end);

    Carry carry;
    const auto probed = parseSegment(segment, probe);
    const auto last = probed.value(probed.size() - 1);
    if (last.indent == 0 && last.quotes == 0 && last.text.contains(probe)) {
        const auto source = m_carry.opening + segment.toString();
        const auto lines = QStringView{source}.split(u'\n');
        const auto opening = lines.size() - linesOfLast(probed) - 1;
        if (last.kind == Block::Kind::Code && opening >= 0)
            carry.opening = lines[opening].toString() + u'\n';
        else if (last.kind == Block::Kind::Table && opening >= 0 && !midLine)
            carry.opening = u"%1\n%2\n"_s.arg(lines[opening], lines[opening + 1]);
        if (carry.opening.size() > shortestSegment)
            carry.opening.clear();
        if (!carry.opening.isEmpty() || midLine)
            carry.join = midLine ? Block::Join::SameLine : Block::Join::NextLine;
    }
    settle(parseSegment(segment), segment, carry);
}

void Document::settle(const QList<Block>& blocks, QStringView segment, Carry carry) {
    m_blocks += blocks;
    m_settledBlocks = m_blocks.size();
    m_settledLength += segment.size();
    m_nextTry = 0;
    m_carry = std::move(carry);
}

} // namespace cere::ui::markdown
