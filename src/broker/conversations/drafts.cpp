#include "broker/conversations/drafts.h"

#include "broker/conversations/conversations.h"
#include "protocol/rpc/server.h"

namespace cere {

Result<QString> Drafts::keyOf(const QString& conversation) const {
    if (conversation.isEmpty())
        return conversation;
    const auto record = m_conversations.find(conversation);
    return record ? Result<QString>{record->summary.id} : fail(record.error());
}

Task<Result<protocol::Draft>> Drafts::get(protocol::ConversationRef ref) {
    const auto key = keyOf(ref.conversation);
    if (!key)
        co_return fail(key.error());
    co_return co_await m_database.run([key = *key](sql::Connection& connection) {
        return protocol::Draft{
            .conversation = key,
            .text = {connection.text("SELECT text FROM drafts WHERE conversation = ?", {key})}};
    });
}

Task<Result<void>> Drafts::set(protocol::Draft draft) {
    const auto key = keyOf(draft.conversation);
    if (!key)
        co_return fail(key.error());
    co_return co_await m_database.write([key = *key, text = draft.text.value](sql::Connection& connection) {
        if (text.isEmpty())
            connection.execute("DELETE FROM drafts WHERE conversation = ?", {key});
        else
            connection.execute("REPLACE INTO drafts VALUES (?, ?)", {key, text});
    });
}

void serve(rpc::Server& server, Drafts& drafts) {
    server.add(protocol::getDraft, std::bind_front(&Drafts::get, &drafts));
    server.add(protocol::setDraft, std::bind_front(&Drafts::set, &drafts));
}

} // namespace cere
