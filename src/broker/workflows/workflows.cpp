#include "broker/workflows/workflows.h"

#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/conversations/turns.h"
#include "broker/planner/routines.h"
#include "broker/storage/attempt.h"
#include "broker/workflows/capsules.h"
#include "broker/workflows/recipes.h"
#include "protocol/rpc/server.h"

namespace cere {

Workflows::Workflows(sql::Database& database, const TurnRecords& records, Turns& turns,
                     desktop::Scripts& scripts)
    : m_database(database), m_records(records), m_turns(turns), m_results(database, records, scripts) {}

Task<Result<protocol::Message>> Workflows::sendRecipe(protocol::RecipeOrder order) {
    const auto record = m_records.conversations.find(order.conversation.value_or(QString{}));
    const auto preview = record ? workflows::compose(order) : fail(record.error());
    const auto reviewed = preview ? planner::checkReviewed(*preview, order.review) : fail(preview.error());
    if (!reviewed)
        co_return fail(reviewed.error());
    const auto& conversation = record->summary;
    if (workflows::projectAt(order.project).value_or(QString{}) != conversation.project)
        co_return fail(ErrorCode::Conflict,
                       u"That conversation is in another project, so nothing was sent."_s);
    const auto sent =
        co_await m_turns.send({.conversation = conversation.id, .text = {preview->text}, .literal = true});
    if (sent && m_turns.running().contains(conversation.id))
        stopAtDeadline(conversation.id, order.seconds ? order.seconds->value : workflows::defaultDeadline);
    co_return sent;
}

void Workflows::stopAtDeadline(const QString& conversation, qint64 seconds) {
    auto* deadline = new QTimer{this};
    deadline->setSingleShot(true);
    deadline->setTimerType(Qt::PreciseTimer);
    deadline->callOnTimeout(this, [this, conversation, seconds] {
        auto& transcripts = m_records.transcripts;
        transcripts.add(transcripts.stamp({.conversation = conversation,
                                           .role = protocol::Role::Notice,
                                           .text = u"The recipe's %1 seconds are up."_s.arg(seconds)}));
        m_turns.stop({.conversation = conversation});
    });
    connect(&m_turns, &Turns::finished, deadline,
            [deadline, conversation](const protocol::Conversation& ended) {
                if (ended.id != conversation)
                    return;
                deadline->stop();
                deadline->deleteLater();
            });
    deadline->start(1s * seconds);
}

void Workflows::serve(rpc::Server& server) {
    using namespace protocol;
    server.add(getCapsule, [this](const CapsuleRef& ref) {
        return attempt<Capsule>(m_database, std::bind_front(workflows::readCapsule, ref));
    });
    server.add(saveCapsule, [this](const Capsule& capsule) {
        return attempt<Capsule>(m_database, std::bind_front(workflows::writeCapsule, capsule));
    });
    server.add(removeCapsule, [this](const CapsuleRef& ref) {
        return attempt<void>(m_database, std::bind_front(workflows::deleteCapsule, ref));
    });
    server.add(listRecipes, workflows::recipes);
    server.add(previewRecipe, workflows::compose);
    server.add(runRecipe, [this](const RecipeOrder& order) { return sendRecipe(order); });
    server.add(getResult, [this](const ConversationRef& ref) { return m_results.get(ref); });
    server.add(previewCheck, [this](const CheckOrder& order) { return m_results.preview(order); });
    server.add(runCheck, [this](const CheckOrder& order) { return m_results.check(order); });
}

} // namespace cere
