#include "ui/chat/transcriptmodel.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QElapsedTimer>
#include <QGuiApplication>

namespace cere::ui {
namespace {

using protocol::Message;

enum ViewRole { RowRole = Qt::UserRole, GapRole };
constexpr json::Int<1, 1000> pageSize{50};

} // namespace

TranscriptModel::TranscriptModel(BrokerLink& link) : m_link(link) {
    m_refresh.setSingleShot(true);
    m_refresh.setInterval(16ms);
    m_refresh.callOnTimeout(this, &TranscriptModel::refreshStaleRows);
    connect(&link, &BrokerLink::synchronised, this, &TranscriptModel::fetchNewest);

    // A page is exact when it arrives, so events before the first one are already in it.
    auto& client = link.client();
    client.on(protocol::messageAdded, this, [this](const Message& message) {
        if (!m_loaded || message.conversation != m_conversation)
            return;
        m_messages[message.id] = message;
        change(message.id, [](Message&) {});
    });
    client.on(protocol::messageAppended, this, [this](const protocol::TextAppended& piece) {
        change(piece.message, [&](Message& message) { message.text += piece.text; });
    });
    client.on(protocol::messageEnded, this, [this](const protocol::MessageEnded& end) {
        change(end.message, [&](Message& message) {
            message.state = end.state;
            message.detail = end.detail;
        });
    });
}

int TranscriptModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant TranscriptModel::data(const QModelIndex& index, int role) const {
    const auto row = m_rows.value(index.row());
    if (role == RowRole)
        return QVariant::fromValue(row);
    if (role != GapRole)
        return {};
    // Neighbouring list items and tools stand close; a message of the user's stands apart.
    const auto above = m_rows.value(index.row() - 1);
    if (row.messageId != above.messageId && (row.kind == "user"_L1 || above.kind == "user"_L1))
        return u"wide"_s;
    const bool isRun =
        (row.indent > 0 && above.indent > 0) || (row.kind == above.kind && row.kind == "tool"_L1);
    return isRun ? u"close"_s : u"normal"_s;
}

QHash<int, QByteArray> TranscriptModel::roleNames() const {
    return {{RowRole, "row"}, {GapRole, "gap"}};
}

void TranscriptModel::open(const QString& conversation) {
    m_conversation = conversation;
    clear();
    fetchNewest();
}

void TranscriptModel::clear() {
    beginResetModel();
    m_messages.clear();
    m_rows.clear();
    endResetModel();
}

void TranscriptModel::fetchNewest() {
    ++m_generation;
    m_loaded = m_hasEarlier = false;
    if (!m_conversation.isEmpty())
        fetch(std::nullopt);
}

void TranscriptModel::fetchEarlier() {
    if (std::exchange(m_hasEarlier, false))
        fetch(m_messages.begin()->first);
}

void TranscriptModel::fetch(std::optional<qint64> before) {
    const auto receive = [this, before,
                          generation = m_generation](const Result<protocol::MessagePage>& page) {
        if (generation != m_generation)
            return;
        if (!page) {
            emit failed(page.error().message);
            return;
        }
        if (!before)
            clear();
        QList<TranscriptRow> rows;
        for (const auto& message : page->messages) {
            m_messages[message.id] = message;
            rows += rowsOf(message);
        }
        m_hasEarlier = page->more;
        m_loaded = true;
        insertAt(0, rows);
        if (!before)
            emit opened();
    };
    m_link.client().call(protocol::listMessages,
                         {.conversation = m_conversation, .before = before, .limit = pageSize}, this,
                         receive);
}

void TranscriptModel::change(qint64 id, const std::function<void(Message&)>& change) {
    const auto found = m_messages.find(id);
    if (!m_loaded || found == m_messages.end())
        return;
    change(found->second);
    m_stale.insert(id);
    if (!m_refresh.isActive())
        m_refresh.start();
}

void TranscriptModel::refreshStaleRows() {
    QElapsedTimer spent;
    spent.start();
    auto stale = std::exchange(m_stale, {}).values();
    std::ranges::sort(stale);
    for (const auto id : std::as_const(stale)) {
        if (const auto found = m_messages.find(id); found != m_messages.end())
            replaceRows(id, rowsOf(found->second));
    }
    // A very long reply is refreshed less often, so that the window stays responsive.
    m_refresh.setInterval(std::max(16ms, std::chrono::milliseconds{4 * spent.elapsed()}));
}

void TranscriptModel::replaceRows(qint64 id, const QList<TranscriptRow>& rows) {
    const auto old = std::ranges::equal_range(std::as_const(m_rows), id, {}, &TranscriptRow::messageId);
    const auto first = old.begin() - m_rows.cbegin();
    const auto oldCount = std::ssize(old);
    const auto shared = std::min<qsizetype>(oldCount, rows.size());
    for (qsizetype offset = 0; offset < shared; ++offset) {
        if (m_rows[first + offset] == rows[offset])
            continue;
        m_rows[first + offset] = rows[offset];
        const auto changed = index(static_cast<int>(first + offset));
        emit dataChanged(changed, changed);
    }
    insertAt(first + shared, rows.sliced(shared));
    if (oldCount > shared) {
        beginRemoveRows({}, static_cast<int>(first + shared), static_cast<int>(first + oldCount - 1));
        m_rows.remove(first + shared, oldCount - shared);
        endRemoveRows();
    }
}

void TranscriptModel::insertAt(qsizetype position, const QList<TranscriptRow>& rows) {
    if (rows.isEmpty())
        return;
    beginInsertRows({}, static_cast<int>(position), static_cast<int>(position + rows.size() - 1));
    m_rows.insert(position, rows.size(), {});
    std::ranges::copy(rows, m_rows.begin() + position);
    endInsertRows();
}

QString TranscriptModel::lastQuestion() const {
    for (const auto& [id, message] : m_messages | std::views::reverse) {
        if (message.role == protocol::Role::User)
            return message.text;
    }
    return {};
}

void TranscriptModel::copyText(const QString& text) {
    QGuiApplication::clipboard()->setText(text);
}

void TranscriptModel::openLink(const QString& address) {
    if (markdown::isSafeLink(address))
        QDesktopServices::openUrl(QUrl{address});
}

} // namespace cere::ui
