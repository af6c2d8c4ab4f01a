#include "ui/reactions.h"

namespace cere::ui {
namespace {

Cue cueFor(protocol::Activity activity) {
    switch (activity) {
    case protocol::Activity::Replying:
        return Cue::Replying;
    case protocol::Activity::UsingTools:
        return Cue::UsingTools;
    default:
        return Cue::Thinking;
    }
}

/// Of several turns, she shows the newest.
Cue situationOf(const ViewModels& models) {
    if (!models.approvals.all().isEmpty())
        return Cue::Waiting;
    if (!models.link.trouble().isEmpty())
        return Cue::Troubled;
    const auto& all = models.conversations.all();
    const auto busy = std::ranges::find_if(all, protocol::isBusy, &protocol::Conversation::state);
    return busy == all.end() ? Cue::Resting : cueFor(busy->activity);
}

} // namespace

void connectReactions(Pet& pet, const ViewModels& models) {
    const auto update = [&pet, &models] {
        pet.setBadge(models.approvals.all().size());
        pet.setSituation(situationOf(models));
    };
    QObject::connect(&models.link, &BrokerLink::changed, &pet, update);
    QObject::connect(&models.approvals, &ApprovalStore::changed, &pet, update);
    QObject::connect(&models.conversations, &ConversationStore::changed, &pet, update);
    QObject::connect(&models.notice, &TurnNotice::turnEnded, &pet, [&pet, update](bool succeeded) {
        update(); // What she showed during the turn must not outrank its end.
        pet.react(succeeded ? Cue::Completed : Cue::Failed);
    });
}

} // namespace cere::ui
