#pragma once

#include "ui/transcript/rowcolumn.h"

#include <QDeadlineTimer>

namespace cere::ui {

/// The transcript's pointer and keys: scrolling, selecting across rows, links, and which message is meant.
/// Its base is named in full for qmllint.
class TranscriptView : public cere::ui::RowColumn {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString hoveredLink MEMBER m_hoveredLink NOTIFY hoveredLinkChanged)
    /// The question or reply that the pointer or the arrow keys are on, or 0, and its extent in the view.
    Q_PROPERTY(double current READ current NOTIFY currentChanged)
    Q_PROPERTY(qreal currentTop MEMBER m_currentTop NOTIFY currentChanged)
    Q_PROPERTY(qreal currentBottom MEMBER m_currentBottom NOTIFY currentChanged)
    /// Whether it begins right under a question.
    Q_PROPERTY(bool currentAnswers MEMBER m_currentAnswers NOTIFY currentChanged)
    /// Whether keys or a search chose it, so that it should be outlined.
    Q_PROPERTY(bool outlined MEMBER m_outlined NOTIFY currentChanged)
    /// While set, the pointer leaves `current` as it is.
    Q_PROPERTY(bool pinned MEMBER m_pinned NOTIFY pinnedChanged)
public:
    explicit TranscriptView(QQuickItem* parent = nullptr);

    double current() const { return static_cast<double>(m_current); }

signals:
    void hoveredLinkChanged();
    void currentChanged();
    void pinnedChanged();
    void linkActivated(const QString& address);
    void menuRequested(const QPointF& point);
    /// Text that was typed here, which is meant for the message box.
    void typed(const QString& text);

private:
    void componentComplete() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseUngrabEvent() override;
    void hoverMoveEvent(QHoverEvent* event) override;
    void hoverLeaveEvent(QHoverEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

    const Placed* rowAt(qreal y) const;
    TextPosition positionAt(QPointF point) const;
    QString linkAt(QPointF point) const;
    void extendSelection();
    void selectAround(QPointF point, bool wholeLine);
    void pointAt(QPointF point);
    void setCurrent(qint64 message, bool outlined);
    void stepCurrent(bool forwards);
    bool scrollByKey(const QKeyEvent& event);

    QString m_hoveredLink;
    QString m_pressedLink;
    QPointF m_pressedAt;
    QPointF m_pointer;
    QTimer m_dragScroll;
    QDeadlineTimer m_tripleClick;
    QDeadlineTimer m_showsSought; ///< Until then, a pointer that rests on the view takes no outline away.
    qint64 m_current = 0;
    qreal m_currentTop = 0;
    qreal m_currentBottom = 0;
    bool m_currentAnswers = false;
    bool m_outlined = false;
    bool m_pinned = false;
    bool m_dragging = false;
};

} // namespace cere::ui
