#include "ui/transcript/rowcolumn.h"

#include "ui/controls/theme.h"
#include "ui/markdown/blockview.h"

#include <QScopedValueRollback>

namespace cere::ui {
namespace {

/// Roughly how much room a message takes, in characters.
qreal weightOf(const protocol::Message& message) {
    const bool isText = message.role == protocol::Role::User || message.role == protocol::Role::Assistant;
    return isText ? 150 + static_cast<qreal>(message.text.size()) : 20;
}

} // namespace

BlockView* RowColumn::Placed::text() const {
    const auto views = item->findChildren<BlockView*>();
    return !views.isEmpty() && views.last()->isVisible() ? views.last() : nullptr;
}

void RowColumn::setTranscript(Transcript* transcript) {
    m_transcript = transcript;
    if (transcript != nullptr)
        connect(transcript, &Transcript::changed, this, &QQuickItem::polish);
    emit transcriptChanged();
}

void RowColumn::geometryChange(const QRectF& now, const QRectF& before) {
    QQuickItem::geometryChange(now, before);
    polish();
}

void RowColumn::itemChange(ItemChange change, const ItemChangeData& data) {
    QQuickItem::itemChange(change, data);
    if (change == ItemVisibleHasChanged)
        polish();
}

RowColumn::Placed RowColumn::obtain(RowKey key) {
    const auto row = m_transcript->row(key);
    if (const auto kept = std::ranges::find(m_spare, key, &Placed::key); kept != m_spare.end()) {
        auto placed = m_spare.takeAt(kept - m_spare.begin());
        if (std::exchange(placed.row, row) != row)
            placed.item->setProperty("row", QVariant::fromValue(row));
        placed.item->setWidth(width());
        return placed;
    }
    auto* item = qobject_cast<QQuickItem*>(m_delegate->beginCreate(m_delegate->creationContext()));
    Q_ASSERT(item);
    m_delegate->setInitialProperties(item, {{u"row"_s, QVariant::fromValue(row)}});
    item->setParent(this);
    item->setParentItem(this);
    if (const auto* first = childItems().constFirst(); first != item)
        item->stackBefore(first); // Under whatever floats over the rows.
    item->setWidth(width());
    m_delegate->completeCreate();
    connect(item, &QQuickItem::implicitHeightChanged, this, [this] {
        if (!m_arranging)
            polish();
    });
    return {.key = key, .row = row, .item = item};
}

void RowColumn::fillDown() {
    while (m_rows.last().bottom() < height()) {
        const auto key = m_transcript->next(m_rows.last().key);
        if (!key)
            return;
        const auto top = m_rows.last().bottom();
        m_rows.append(obtain(*key));
        m_rows.last().top = top;
    }
}

void RowColumn::fillUp() {
    while (m_rows.first().top > 0) {
        const auto key = m_transcript->previous(m_rows.first().key);
        if (!key)
            return;
        const auto bottom = m_rows.first().top;
        m_rows.prepend(obtain(*key));
        m_rows.first().top = bottom - std::ceil(m_rows.first().item->implicitHeight());
    }
}

void RowColumn::shift(qreal distance) {
    for (auto& row : m_rows)
        row.top += distance;
}

void RowColumn::arrange() {
    const auto& place = m_transcript->place();
    const auto anchor = place.following ? m_transcript->last() : m_transcript->nearest(place.row);
    m_atEnd = true;
    if (!anchor)
        return;
    const auto floor = std::floor(height()) - Theme::instance().spaceL;
    m_rows.append(obtain(*anchor));
    const auto rowHeight = std::ceil(m_rows.first().item->implicitHeight());
    const bool rewrapped = place.rowSize.height() > 0 && place.rowSize.width() != width();
    const auto offset = rewrapped ? place.offset * rowHeight / place.rowSize.height() : place.offset;
    m_rows.first().top = place.following ? floor - rowHeight : -std::round(offset);

    fillDown();
    // A message that was sought keeps its place while those after it are fetched.
    if (m_moved || !m_transcript->window().hasLater())
        shift(std::max(0.0, floor - m_rows.last().bottom()));
    fillUp();
    shift(-std::max(0.0, m_rows.first().top));
    fillDown();
    m_atEnd = m_rows.last().bottom() <= floor && !m_transcript->window().hasLater();

    while (m_rows.size() > 1 && m_rows.first().bottom() <= 0)
        m_spare.append(m_rows.takeFirst());
    while (m_rows.size() > 1 && m_rows.last().top >= height())
        m_spare.append(m_rows.takeLast());
}

void RowColumn::updatePolish() {
    if (m_transcript == nullptr || m_delegate == nullptr || !isVisible() || width() <= 0)
        return;
    const QScopedValueRollback arranging{m_arranging, true};
    m_spare = std::exchange(m_rows, {});
    arrange();
    for (const auto& gone : std::exchange(m_spare, {})) {
        gone.item->setVisible(false);
        gone.item->deleteLater();
    }
    for (const QQuickItem* above = nullptr; const auto& row : std::as_const(m_rows)) {
        if (above != nullptr)
            row.item->stackAfter(above); // The order of Tab and of screen readers.
        above = row.item;
        row.item->setY(row.top);
        row.item->setHeight(row.bottom() - row.top);
        if (auto* text = row.text()) {
            const auto [start, end] = m_transcript->selectionIn(row.key);
            text->select(start, end);
        }
    }
    measureProgress();
    if (!m_rows.isEmpty()) {
        if (std::exchange(m_moved, false) && m_atEnd && !m_held)
            m_transcript->setPlace({});
        // The last row may stand for a run of steps.
        const auto after = m_transcript->next(m_rows.last().key);
        const auto last = after ? after->message : m_transcript->window().messages().rbegin()->first;
        m_transcript->window().keepAround(m_rows.first().key.message, last);
    }
    emit placed();
}

void RowColumn::measureProgress() {
    m_progress = m_share = 1;
    if (m_rows.isEmpty())
        return;
    const auto partAbove = [this](const Placed& row, qreal edge) {
        const auto inRow = std::clamp((edge - row.top) / std::max(1.0, row.bottom() - row.top), 0.0, 1.0);
        return (static_cast<qreal>(row.key.index) + inRow) /
               static_cast<qreal>(m_transcript->rowCount(row.key.message));
    };
    const auto first = m_rows.first().key.message;
    const auto last = m_rows.last().key.message;
    qreal above = 0;
    qreal below = 0;
    qreal total = 0;
    for (const auto& [id, message] : m_transcript->window().messages()) {
        const auto weight = weightOf(message);
        total += weight;
        above += weight * (id < first ? 1 : id == first ? partAbove(m_rows.first(), 0) : 0);
        below += weight * (id > last ? 1 : id == last ? 1 - partAbove(m_rows.last(), height()) : 0);
    }
    below = m_atEnd ? 0 : std::max(below, 1.0);
    if (above + below > 0) {
        m_progress = above / (above + below);
        m_share = std::clamp(1.5 * height() / total, 0.06, 0.85);
    }
}

void RowColumn::keepPlace(qreal distance) {
    const auto& first = m_rows.first();
    m_transcript->setPlace({.following = false,
                            .row = first.key,
                            .offset = distance - first.top,
                            .rowSize = {width(), first.bottom() - first.top}});
}

void RowColumn::scrollBy(qreal distance) {
    ensurePolished(); // Two steps of the wheel may come within one frame.
    if (m_rows.isEmpty())
        return;
    keepPlace(distance);
    m_moved = true;
    if (distance != 0) {
        ensurePolished();
        // The place must be a row that is in view, and no further than the ends.
        if (!m_transcript->place().following && !m_rows.isEmpty())
            keepPlace(0);
    }
}

void RowColumn::seek(qreal progress) {
    const auto& messages = m_transcript->window().messages();
    qreal total = 0;
    for (const auto& [id, message] : messages)
        total += weightOf(message);
    auto remaining = progress * total * (progress < 1 ? 1 - (m_share / 2) : 1);
    for (const auto& [id, message] : messages) {
        if (remaining > weightOf(message) && id != messages.rbegin()->first) {
            remaining -= weightOf(message);
            continue;
        }
        const auto row = remaining / weightOf(message) * static_cast<qreal>(m_transcript->rowCount(id));
        m_transcript->setPlace({.following = false,
                                .row = {.message = id, .index = static_cast<qsizetype>(row)},
                                .offset = progress < 1 ? row - std::floor(row) : 1,
                                .rowSize = {0, 1}});
        m_moved = true;
        return;
    }
}

void RowColumn::setHeld(bool held) {
    m_held = held;
    stay();
}

} // namespace cere::ui
