#include "ui/transcript/transcriptview.h"

#include "ui/controls/theme.h"
#include "ui/controls/wheelscroll.h"
#include "ui/markdown/blockview.h"

#include <QClipboard>
#include <QCursor>
#include <QStyleHints>
#include <QTextBoundaryFinder>

namespace cere::ui {
namespace {

bool isSpoken(const protocol::Message& message) {
    return message.id != 0 &&
           (message.role == protocol::Role::User || message.role == protocol::Role::Assistant);
}

std::pair<qsizetype, qsizetype> wordAround(const QString& text, qsizetype position) {
    QTextBoundaryFinder finder{QTextBoundaryFinder::Word, text};
    finder.setPosition(std::min(position, text.size() - 1));
    const auto end = std::max(finder.toNextBoundary(), qsizetype{0});
    return {std::max(finder.toPreviousBoundary(), qsizetype{0}), end};
}

std::pair<qsizetype, qsizetype> lineAround(const QString& text, qsizetype position) {
    const auto end = text.indexOf(u'\n', position);
    return {text.left(position).lastIndexOf(u'\n') + 1, end < 0 ? text.size() : end};
}

} // namespace

TranscriptView::TranscriptView(QQuickItem* parent) : RowColumn(parent) {
    setAcceptedMouseButtons(Qt::LeftButton | Qt::RightButton);
    setAcceptHoverEvents(true);
    setActiveFocusOnTab(true);
    setClip(true);
    m_dragScroll.setInterval(16ms);
    m_dragScroll.callOnTimeout(this, [this] {
        scrollBy((m_pointer.y() - std::clamp(m_pointer.y(), 0.0, height())) / 2);
        extendSelection();
    });
    connect(this, &RowColumn::placed, this, [this] { setCurrent(m_current, m_outlined); });
}

void TranscriptView::componentComplete() {
    QQuickItem::componentComplete();
    const auto outlineSought = [this] {
        const auto sought = transcript()->sought();
        setCurrent(sought, sought != 0);
        m_showsSought.setRemainingTime(sought != 0 ? 1500ms : 0ms);
    };
    connect(transcript(), &Transcript::opened, this, outlineSought);
}

const RowColumn::Placed* TranscriptView::rowAt(qreal y) const {
    const auto found = std::ranges::find_if(rows(), [y](const Placed& row) { return y < row.bottom(); });
    return rows().isEmpty() ? nullptr : found == rows().end() ? &rows().last() : &*found;
}

TextPosition TranscriptView::positionAt(QPointF point) const {
    const auto* row = rowAt(point.y());
    const auto* text = row == nullptr ? nullptr : row->text();
    return {.row = row == nullptr ? RowKey{} : row->key,
            .offset = text == nullptr ? 0 : text->positionAt(mapToItem(text, point))};
}

QString TranscriptView::linkAt(QPointF point) const {
    const auto* row = rowAt(point.y());
    const auto* text = row == nullptr ? nullptr : row->text();
    return text == nullptr ? QString{} : text->linkAt(mapToItem(text, point));
}

void TranscriptView::setCurrent(qint64 message, bool outlined) {
    const auto before = std::tuple{m_current, m_outlined, m_currentTop, m_currentBottom};
    m_current = message;
    m_outlined = outlined;
    m_currentTop = m_currentBottom = 0;
    for (bool found = false; const auto& row : rows()) {
        if (row.key.message != message)
            continue;
        if (!std::exchange(found, true)) {
            m_currentTop = row.top + row.item->property("inset").toReal();
            m_currentAnswers = row.row.gap == "wide"_L1 && row.top >= 0 &&
                               transcript()->message(message).role != protocol::Role::User;
        }
        m_currentBottom = row.bottom();
    }
    if (before != std::tuple{m_current, m_outlined, m_currentTop, m_currentBottom})
        emit currentChanged();
}

void TranscriptView::pointAt(QPointF point) {
    const auto* row = rowAt(point.y());
    const bool isOnOne =
        row != nullptr && point.y() < row->bottom() && isSpoken(transcript()->message(row->key.message));
    setCurrent(isOnOne ? row->key.message : 0, false);
}

void TranscriptView::hoverMoveEvent(QHoverEvent* event) {
    // Qt repeats the last hover with every frame, which must not undo what the keys chose.
    if (std::exchange(m_pointer, event->position()) == m_pointer || m_pinned || !m_showsSought.hasExpired())
        return;
    pointAt(m_pointer);
    const auto* row = rowAt(m_pointer.y());
    const auto* text = row == nullptr ? nullptr : row->text();
    const auto link = linkAt(m_pointer);
    const bool onText = text != nullptr && text->contains(mapToItem(text, m_pointer));
    setCursor(!link.isEmpty() ? Qt::PointingHandCursor : onText ? Qt::IBeamCursor : Qt::ArrowCursor);
    if (std::exchange(m_hoveredLink, link) != link)
        emit hoveredLinkChanged();
}

void TranscriptView::hoverLeaveEvent(QHoverEvent* /*event*/) {
    if (!m_pinned && !m_outlined)
        setCurrent(0, false);
    m_hoveredLink.clear();
    emit hoveredLinkChanged();
}

void TranscriptView::wheelEvent(QWheelEvent* event) {
    if (const auto pixels = pixelsOf(*event); pixels.y() != 0)
        scrollBy(-pixels.y());
    setCurrent(0, false);
}

void TranscriptView::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = m_pointer = event->position();
    pointAt(m_pointer);
    if (event->button() == Qt::RightButton) {
        if (m_current != 0)
            emit menuRequested(m_pointer);
        return;
    }
    m_pressedLink = linkAt(m_pointer);
    m_dragging = false;
    setHeld(true);
    if (!m_tripleClick.hasExpired())
        selectAround(m_pointer, true);
    else if (event->modifiers().testFlag(Qt::ShiftModifier) &&
             transcript()->selectionAnchor().row.message != 0)
        extendSelection();
    else
        transcript()->select(positionAt(m_pointer), positionAt(m_pointer));
}

void TranscriptView::mouseDoubleClickEvent(QMouseEvent* event) {
    m_pressedLink.clear();
    selectAround(event->position(), false);
    m_tripleClick.setRemainingTime(QGuiApplication::styleHints()->mouseDoubleClickInterval());
}

void TranscriptView::selectAround(QPointF point, bool wholeLine) {
    const auto* row = rowAt(point.y());
    if (row == nullptr)
        return;
    const auto [start, end] =
        (wholeLine ? lineAround : wordAround)(row->row.block.text, positionAt(point).offset);
    transcript()->select({.row = row->key, .offset = start}, {.row = row->key, .offset = end});
}

void TranscriptView::extendSelection() {
    transcript()->select(transcript()->selectionAnchor(), positionAt(m_pointer));
}

void TranscriptView::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position();
    m_dragging = m_dragging || (m_pointer - m_pressedAt).manhattanLength() > Theme::instance().spaceXs;
    if (!m_dragging || !event->buttons().testFlag(Qt::LeftButton))
        return;
    extendSelection();
    if (m_pointer.y() >= 0 && m_pointer.y() <= height())
        m_dragScroll.stop();
    else if (!m_dragScroll.isActive())
        m_dragScroll.start();
}

void TranscriptView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    if (const auto selected = transcript()->selectedText(); !selected.isEmpty()) {
        forceActiveFocus(Qt::MouseFocusReason);
        if (QGuiApplication::clipboard()->supportsSelection())
            QGuiApplication::clipboard()->setText(selected, QClipboard::Selection);
    } else if (!m_dragging && !m_pressedLink.isEmpty() && m_pressedLink == linkAt(event->position())) {
        emit linkActivated(m_pressedLink);
    }
    mouseUngrabEvent();
}

void TranscriptView::mouseUngrabEvent() {
    m_dragScroll.stop();
    setHeld(false);
}

void TranscriptView::stepCurrent(bool forwards) {
    const auto& messages = transcript()->window().messages();
    qint64 found = 0;
    for (const auto& [id, message] : messages) {
        if (isSpoken(message) && transcript()->rowCount(id) > 0 &&
            (forwards ? id > m_current && found == 0 : id < m_current || m_current == 0))
            found = id;
    }
    if (found == 0)
        return;
    setCurrent(found, true);
    if (m_currentTop <= 0 || m_currentTop > height() - Theme::instance().spaceXxl) {
        transcript()->setPlace({.following = false, .row = {.message = found}});
        stay();
    }
}

bool TranscriptView::scrollByKey(const QKeyEvent& event) {
    if (event.key() == Qt::Key_Up || event.key() == Qt::Key_Down)
        stepCurrent(event.key() == Qt::Key_Down);
    else if (event.key() == Qt::Key_Home)
        seek(0);
    else if (event.key() == Qt::Key_End)
        transcript()->follow();
    else
        return false;
    return true;
}

void TranscriptView::keyPressEvent(QKeyEvent* event) {
    const auto key = event->key();
    const bool asksForMenu = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Menu ||
                             (key == Qt::Key_F10 && event->modifiers() == Qt::ShiftModifier);
    if (event->matches(QKeySequence::Copy)) {
        const auto selected = transcript()->selectedText();
        if (!selected.isEmpty() || m_current != 0)
            QGuiApplication::clipboard()->setText(
                selected.isEmpty() ? transcript()->shownText(transcript()->message(m_current)) : selected);
    } else if (event->matches(QKeySequence::SelectAll)) {
        const auto message = m_current != 0 ? m_current : transcript()->selectionAnchor().row.message;
        transcript()->select({.row = {.message = message}},
                             {.row = {.message = message, .index = transcript()->rowCount(message)}});
    } else if (asksForMenu && m_current != 0) {
        emit menuRequested({width() / 2, std::max(0.0, m_currentTop)});
    } else if (!event->text().isEmpty() && event->text().front().isPrint()) {
        emit typed(event->text());
    } else if (!scrollByKey(*event)) {
        event->ignore();
    }
}

void TranscriptView::focusInEvent(QFocusEvent* event) {
    QQuickItem::focusInEvent(event);
    if (event->reason() != Qt::TabFocusReason && event->reason() != Qt::BacktabFocusReason)
        return;
    for (const auto& row : rows()) {
        if (isSpoken(transcript()->message(row.key.message)))
            setCurrent(row.key.message, true);
    }
}

void TranscriptView::focusOutEvent(QFocusEvent* event) {
    QQuickItem::focusOutEvent(event);
    if (!m_pinned && m_outlined && m_current != transcript()->sought())
        setCurrent(0, false);
}

} // namespace cere::ui
