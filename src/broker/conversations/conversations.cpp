#include "broker/conversations/conversations.h"

#include "base/text.h"

#include <boost/pfr/ops.hpp>

namespace cere {

Conversations::Conversations(sql::Database& database, Autosave& autosave)
    : m_database(database), m_autosave(autosave) {
    m_autosave.addSource([this] { return unsavedChanges(); });
}

Result<void> Conversations::load() {
    const auto records = m_database.runNow([](sql::Connection& connection) {
        tables::markInterrupted(connection);
        return tables::conversations(connection);
    });
    if (!records)
        return fail(records.error());
    m_records.reserve(records->size());
    for (const auto& record : *records)
        keep(record);
    return {};
}

void Conversations::keep(const ConversationRecord& record) {
    m_records.insert(record.summary.id, record);
    m_newestFirst[record.summary.updatedAt] = record.summary.id;
    m_lastTimestamp = std::max(m_lastTimestamp, record.summary.updatedAt);
}

Result<ConversationRecord> Conversations::find(const QString& id) const {
    const auto found = m_records.constFind(text::normalisedId(id));
    if (found == m_records.cend())
        return fail(ErrorCode::NotFound, u"There is no conversation “%1”. `cere list` shows their ids."_s.arg(
                                             text::elided(id, 80)));
    return *found;
}

protocol::ConversationPage Conversations::page(const protocol::ListParams& params) const {
    const auto limit = params.limit ? params.limit->value : 100;
    auto next = params.before ? m_newestFirst.upper_bound(*params.before) : m_newestFirst.begin();
    protocol::ConversationPage page;
    for (; next != m_newestFirst.end() && !page.more; ++next) {
        const auto& summary = m_records.constFind(next->second)->summary;
        if (!params.admits(summary))
            continue;
        page.more = page.conversations.size() == limit;
        if (!page.more)
            page.conversations.append(summary);
    }
    return page;
}

void Conversations::visit(const std::function<bool(const protocol::Conversation&)>& visit) const {
    for (const auto& [time, id] : m_newestFirst) {
        if (!visit(m_records.constFind(id)->summary))
            return;
    }
}

qint64 Conversations::nextTimestamp() {
    return m_lastTimestamp = std::max(m_lastTimestamp + 1, QDateTime::currentMSecsSinceEpoch());
}

protocol::Conversation Conversations::add(protocol::Conversation summary) {
    while (summary.id.isEmpty() || m_records.contains(summary.id))
        summary.id = text::newId();
    summary.updatedAt = nextTimestamp();
    m_records.insert(summary.id, {});
    return update(summary.id, [&](ConversationRecord& record) { record.summary = summary; });
}

protocol::Conversation Conversations::update(const QString& id,
                                             const std::function<void(ConversationRecord&)>& change) {
    Q_ASSERT(m_records.contains(id));
    const auto before = m_records[id];
    auto record = before;
    change(record);
    const bool visible = boost::pfr::ne(record.summary, before.summary);
    if (!visible && record.memo == before.memo)
        return record.summary;

    m_newestFirst.erase(before.summary.updatedAt);
    keep(record);
    if (!record.summary.temporary) {
        m_unsaved[id] = ++m_revision;
        m_autosave.saveSoon();
    }
    if (visible)
        emit changed(record.summary);
    return record.summary;
}

Task<Result<void>> Conversations::remove(QString id) {
    // It leaves memory first, so that nothing can change it and save it again meanwhile.
    const auto record = m_records.take(id);
    m_newestFirst.erase(record.summary.updatedAt);
    m_unsaved.remove(id);
    Result<void> outcome;
    if (!record.summary.temporary)
        outcome = co_await m_database.run(
            [id](sql::Connection& connection) { tables::removeConversation(connection, id); });
    if (outcome)
        emit removed({.conversation = id});
    else
        keep(record);
    co_return outcome;
}

Autosave::Changes Conversations::unsavedChanges() {
    if (m_unsaved.isEmpty())
        return {};
    QList<ConversationRecord> records;
    for (auto id = m_unsaved.keyBegin(); id != m_unsaved.keyEnd(); ++id)
        records.append(m_records.value(*id));
    return {.write =
                [records](sql::Connection& connection) {
                    for (const auto& record : records)
                        tables::save(connection, record);
                },
            .onSaved =
                [this, saved = m_revision] {
                    m_unsaved.removeIf(
                        [saved](decltype(m_unsaved)::iterator entry) { return entry.value() <= saved; });
                }};
}

} // namespace cere
