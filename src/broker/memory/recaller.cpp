#include "broker/memory/recaller.h"

#include "broker/conversations/conversations.h"
#include "broker/conversations/turns.h"
#include "broker/memory/store/packet.h"
#include "broker/memory/store/supplies.h"
#include "broker/settings/settings.h"
#include "protocol/memorysettings.h"

namespace cere::memory {
namespace {

using protocol::Recollection;

constexpr auto recallLimit = 8s;
/// How far back a model's own window surely reaches, in passages.
constexpr qint64 passagesInWindow = 12;
constexpr auto readLocalKey = "memory.readLocal"_L1;

} // namespace

Task<Result<Recollection>> Recaller::gather(Question question, std::stop_token valid) {
    Recollection coverage;
    const auto miss = [&](const QString& route, const QString& cause, bool hasWorked) {
        coverage.unavailable.append(route + ": "_L1 + cause);
        coverage.degraded |= hasWorked;
    };
    auto facts = m_routes.graph.suggest(question, valid);
    if (auto& embedder = m_routes.embedder; !embedder.modelName().isEmpty()) {
        const auto digest =
            co_await m_vault.run<QString>([](Store& store) { return embedderDigest(store.db); });
        if (!digest)
            co_return fail(digest.error());
        const auto embedding =
            digest->isEmpty()
                ? fail(ErrorCode::Unavailable,
                       embedder.problem().isEmpty() ? u"Nothing is embedded yet."_s : embedder.problem())
                : co_await embedder.embedQuestion(question.text, valid);
        if (embedding && embedding->digest == *digest)
            question.embedding = *embedding;
        else
            miss(u"Meaning"_s, embedding ? u"The model has changed."_s : embedding.error().message,
                 !digest->isEmpty());
        if (!question.embedding || !embedder.problem().isEmpty())
            embedder.nudge();
    }
    const auto suggested = [&](const Projection& projection, const Result<QStringList>& ids) {
        if (!ids)
            miss(projection.name(), ids.error().message, true);
        return ids.value_or(QStringList{});
    };
    question.suggestedPassages =
        suggested(m_routes.vectors, co_await m_routes.vectors.suggest(question, valid));
    question.suggestedFacts = suggested(m_routes.graph, co_await facts);

    auto recalled = co_await m_vault.run<Recollection>(
        [question](Store& store) { return store.library.recall(store.db, question); });
    if (recalled) {
        recalled->unavailable = coverage.unavailable;
        recalled->degraded = coverage.degraded;
    }
    co_return recalled;
}

Task<Result<Recollection>> Recaller::recall(Question question) {
    if (const auto enabled = m_vault.checkEnabled(); !enabled)
        co_return fail(enabled.error());
    const Result<Recollection> late =
        fail(ErrorCode::Timeout, u"Memory was too busy to answer within 8 s. Try again."_s);
    co_return co_await within(recallLimit - 200ms, gather(question, m_vault.validity()), late);
}

bool Recaller::serves(const protocol::Conversation& conversation, const Destination& destination) const {
    return m_vault.isEnabled() && !conversation.temporary &&
           (destination.local || m_settings.get(settings::memoryCloudRecall));
}

Task<Result<Context>> Recaller::supply(protocol::Conversation conversation, Destination destination,
                                       Question question) {
    if (!serves(conversation, destination))
        co_return {};
    const auto valid = m_vault.validity();
    const TurnRef turn{.conversation = conversation.id, .message = turnOf(conversation.id)};
    question.project = conversation.project;
    question.conversation = conversation.id;
    question.includesLocal = destination.local;
    question.excerpts = true;
    const auto recalled = co_await recall(question);
    if (!recalled)
        co_return fail(recalled.error());
    const auto withdrawn = fail(ErrorCode::Cancelled, u"Memory changed during the search. Try again."_s);
    if (valid.stop_requested() || turn.message != turnOf(conversation.id))
        co_return withdrawn;
    if (question.unprompted)
        notice(conversation.id,
               recalled->degraded ? u"Memory is degraded. "_s + recalled->unavailable.join(u' ') : QString{});
    if (recalled->items.isEmpty())
        co_return {};

    if (std::ranges::any_of(recalled->items, &protocol::MemoryItem::localOnly))
        noteLocalOnly(conversation.id);
    const auto recorded =
        co_await m_vault.run<void>([project = question.project, turn, items = recalled->items](Store& store) {
            return recordSupply(store.db, project, turn, items);
        });
    if (!recorded || valid.stop_requested())
        co_return recorded ? withdrawn : fail(recorded.error());
    co_return Context{.text = packetOf(*recalled), .withdrawn = valid};
}

bool Recaller::holdsLocalOnly(const QString& conversation) const {
    const auto record = m_conversations.find(conversation);
    return record && record->memo[readLocalKey].toBool();
}

void Recaller::noteLocalOnly(const QString& conversation) {
    if (m_conversations.find(conversation))
        m_conversations.update(conversation,
                               [](ConversationRecord& record) { record.memo[readLocalKey] = true; });
}

ContextSource::Traits Recaller::traits() const {
    return {.deadline = recallLimit, .shown = protocol::Activity::Recalling};
}

Task<Context> Recaller::contextFor(ContextRequest request) {
    // The history, which goes with every request, may repeat what was read.
    if (!request.destination.local && holdsLocalOnly(request.conversation.id)) {
        m_lastNotice.remove(request.conversation.id);
        notice(request.conversation.id,
               u"This conversation has read local-only memory, so nothing was sent to the cloud. "
               "Choose a local model, or start a new conversation."_s);
        m_turns.stop({.conversation = request.conversation.id});
        co_return {};
    }
    if (!serves(request.conversation, request.destination))
        co_return {};
    m_turnOf.insert(request.conversation.id, request.message.id);
    const auto context = co_await supply(request.conversation, request.destination,
                                         {.text = request.message.text,
                                          .unprompted = true,
                                          .inView = request.destination.keeps ? evermore : passagesInWindow});
    if (!context && context.error().code != ErrorCode::Cancelled && !request.stop.stop_requested())
        notice(request.conversation.id, u"This reply goes without memory. "_s + context.error().message);
    co_return context.value_or(Context{});
}

/// A conversation hears of one trouble once.
void Recaller::notice(const QString& conversation, const QString& text) {
    const bool isNews = m_lastNotice.take(conversation) != text;
    if (text.isEmpty())
        return;
    m_lastNotice.insert(conversation, text);
    if (auto* sink = m_turns.sinkOf(conversation); sink != nullptr && isNews)
        sink->notice(text);
}

} // namespace cere::memory
