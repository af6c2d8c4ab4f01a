#pragma once

#include "ui/transcript/transcript.h"

#include <QQmlComponent>
#include <QQuickItem>

namespace cere::ui {

class BlockView;

/// Makes and places an item for each row that is in view, working outwards from the reader's place. Rows
/// elsewhere have no height to estimate, so nothing that happens to them can move the view.
class RowColumn : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(cere::ui::Transcript* transcript READ transcript WRITE setTranscript NOTIFY transcriptChanged)
    /// It has a property `row`, and an implicit height.
    Q_PROPERTY(QQmlComponent* delegate MEMBER m_delegate NOTIFY transcriptChanged)
    Q_PROPERTY(bool atEnd READ isAtEnd NOTIFY placed)
    /// For a scroll bar: how far through the loaded messages the view is, and how much of them it shows.
    Q_PROPERTY(qreal progress MEMBER m_progress NOTIFY placed)
    Q_PROPERTY(qreal share MEMBER m_share NOTIFY placed)
public:
    explicit RowColumn(QQuickItem* parent = nullptr) : QQuickItem(parent) {}

    Transcript* transcript() const { return m_transcript; }
    void setTranscript(Transcript* transcript);
    bool isAtEnd() const { return m_atEnd; }

    Q_INVOKABLE void scrollBy(qreal distance);
    Q_INVOKABLE void seek(qreal progress);
    /// Keeps the view where it is through the next change, even at the end.
    Q_INVOKABLE void stay() { scrollBy(0); }

signals:
    void transcriptChanged();
    void placed();

protected:
    struct Placed {
        RowKey key;
        TranscriptRow row;
        QQuickItem* item = nullptr;
        qreal top = 0;

        qreal bottom() const { return top + std::ceil(item->implicitHeight()); }
        BlockView* text() const;
    };

    const QList<Placed>& rows() const { return m_rows; }
    /// While held, as during a drag, reaching the end does not start following it.
    void setHeld(bool held);

private:
    void geometryChange(const QRectF& now, const QRectF& before) override;
    void itemChange(ItemChange change, const ItemChangeData& data) override;
    void updatePolish() override;

    Placed obtain(RowKey key);
    void arrange();
    void fillDown();
    void fillUp();
    void shift(qreal distance);
    void measureProgress();
    void keepPlace(qreal distance);

    Transcript* m_transcript = nullptr;
    QQmlComponent* m_delegate = nullptr;
    QList<Placed> m_rows;
    QList<Placed> m_spare; ///< During a pass, the rows of the last one.
    qreal m_progress = 1;
    qreal m_share = 1;
    bool m_atEnd = true;
    bool m_moved = false; ///< By the reader, since the last pass.
    bool m_held = false;
    bool m_arranging = false;
};

} // namespace cere::ui
