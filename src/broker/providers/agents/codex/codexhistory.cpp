#include "broker/providers/agents/codex/codexhistory.h"

#include "broker/providers/agents/agentprovider.h"
#include "broker/providers/agents/codex/codexitems.h"
#include "broker/providers/agents/codex/codexsession.h"

namespace cere {
namespace {

using protocol::Role;

/// Calls `method` for page after page, until it has `limit` entries or there are no more.
Task<Result<QJsonArray>> allPages(CodexSession* server, QString method, QJsonObject params, qint64 limit) {
    QJsonArray entries;
    while (entries.size() < limit) {
        const auto page = co_await server->call(method, params);
        if (!page)
            co_return fail(page.error());
        for (const QJsonValue entry : (*page)["data"_L1].toArray())
            entries.append(entry);
        const auto cursor = (*page)["nextCursor"_L1];
        if (!cursor.isString() || cursor == params["cursor"_L1])
            break;
        params["cursor"_L1] = cursor;
    }
    co_return entries;
}

protocol::PastConversation summaryOf(const QJsonValue& thread) {
    return {.id = thread["id"_L1].toString(),
            .title = thread["name"_L1].toString(thread["preview"_L1].toString()),
            .project = thread["cwd"_L1].toString(),
            .updatedAt = thread["updatedAt"_L1].toInteger() * 1000};
}

protocol::Message messageOf(const QJsonObject& item, const QString& project) {
    if (item["type"_L1] == "agentMessage"_L1 || item["type"_L1] == "plan"_L1)
        return {.role = Role::Assistant, .text = item["text"_L1].toString()};
    if (item["type"_L1] != "userMessage"_L1)
        return {.role = Role::Tool,
                .text = codex::toolSummary(item, project),
                .state = codex::toolState(item),
                .detail = codex::toolOutput(item, project)};
    QStringList parts;
    for (const QJsonValue part : item["content"_L1].toArray())
        parts.append(part["text"_L1].toString(u"[%1]"_s.arg(part["type"_L1].toString())));
    return {.role = Role::User, .text = parts.join("\n\n"_L1)};
}

Task<Result<QList<protocol::PastConversation>>> listThreads(qint64 limit, CodexSession* server) {
    const QJsonObject query{{"limit", limit},
                            {"sortKey", "updated_at"},
                            {"useStateDbOnly", true},
                            {"modelProviders", QJsonArray{}},
                            {"sourceKinds", QJsonArray{"cli", "vscode", "exec", "appServer"}}};
    const auto threads = co_await allPages(server, u"thread/list"_s, query, limit);
    if (!threads)
        co_return fail(threads.error());
    QList<protocol::PastConversation> listed;
    for (const QJsonValue thread : *threads)
        listed.append(summaryOf(thread));
    co_return listed.mid(0, limit);
}

Task<Result<PastTranscript>> readThread(QString id, CodexSession* server) {
    const auto found = co_await server->call(u"thread/read"_s, {{"threadId", id}});
    if (!found)
        co_return fail(found.error());
    const QJsonObject query{{"threadId", id}, {"itemsView", "full"}, {"sortDirection", "asc"}};
    const auto turns =
        co_await allPages(server, u"thread/turns/list"_s, query, std::numeric_limits<qint64>::max());
    if (!turns)
        co_return fail(turns.error());
    PastTranscript transcript{.summary = summaryOf((*found)["thread"_L1])};
    transcript.memo = {{"thread", transcript.summary.id}};
    for (const QJsonValue turn : *turns) {
        for (const QJsonValue item : turn["items"_L1].toArray()) {
            transcript.messages.append(messageOf(item.toObject(), transcript.summary.project));
            transcript.messages.last().createdAt = turn["startedAt"_L1].toInteger() * 1000;
        }
    }
    co_return transcript;
}

Task<Result<QJsonObject>> forkThread(QString id, CodexSession* server) {
    // Read-only, so that Codex does not write trust in the project into the user's configuration.
    const auto forked = co_await server->call(
        u"thread/fork"_s, {{"threadId", id}, {"excludeTurns", true}, {"sandbox", "read-only"}});
    if (!forked)
        co_return fail(forked.error());
    co_return QJsonObject{{"thread", (*forked)["thread"_L1]["id"_L1]}};
}

} // namespace

template <class T>
Task<Result<T>> CodexHistory::withServer(std::function<Task<Result<T>>(CodexSession*)> job) {
    const auto errand = co_await m_provider.beginErrand(60s);
    if (!errand.session)
        co_return fail(ErrorCode::Unavailable, errand.program.problem);
    auto& server = dynamic_cast<CodexSession&>(*errand.session);
    const auto connected = co_await server.connectServer(errand.launch);
    const Result<T> result = connected ? co_await job(&server) : fail(connected.error());
    auto released = m_provider.release(errand.key);
    if constexpr (std::is_same_v<T, QJsonObject>)
        co_await released; // A fork belongs to this server until it has gone.
    co_return result;
}

Task<Result<QList<protocol::PastConversation>>> CodexHistory::list(qint64 limit) {
    return withServer<QList<protocol::PastConversation>>(std::bind_front(listThreads, limit));
}

Task<Result<PastTranscript>> CodexHistory::read(QString id) {
    return withServer<PastTranscript>(std::bind_front(readThread, id));
}

Task<Result<QJsonObject>> CodexHistory::fork(QJsonObject memo) {
    return withServer<QJsonObject>(std::bind_front(forkThread, idIn(memo)));
}

} // namespace cere
