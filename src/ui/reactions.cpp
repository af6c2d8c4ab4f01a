#include "ui/reactions.h"

#include "ui/companion/demeanour.h"

#include <QGuiApplication>

namespace cere::ui {
namespace {

using protocol::Conversation;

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

bool isWritingToHer() {
    const auto* focused = QGuiApplication::focusObject();
    return focused != nullptr && focused->objectName() == "messageBox"_L1 &&
           QGuiApplication::focusWindow()->isVisible();
}

bool wentWrong(protocol::State state) {
    return state == protocol::State::Failed || state == protocol::State::Incomplete ||
           state == protocol::State::Interrupted;
}

QString faceFor(Cue situation, bool lastTurnWentWrong) {
    const auto mood = Demeanour::instance().mood();
    switch (situation) {
    case Cue::Troubled:
    case Cue::Disconnected:
        return u"concerned"_s;
    case Cue::Waiting:
    case Cue::Asking:
        return u"curious"_s;
    case Cue::Thinking:
        return u"thinking"_s;
    case Cue::UsingTools:
        return u"focused"_s;
    default:
        return json::nameOf(lastTurnWentWrong ? Mood::Concerned : mood);
    }
}

} // namespace

Reactions::Reactions(Pet& pet, ViewModels& models)
    : m_pet(pet), m_models(models), m_mood(models), m_waiting(models.link, models.approvals) {
    connect(&models.link, &BrokerLink::changed, this, &Reactions::update);
    connect(&m_waiting, &WaitingCount::changed, this, &Reactions::update);
    connect(&models.conversations, &ConversationStore::changed, this, &Reactions::update);
    connect(&models.chat, &ChatSession::changed, this, &Reactions::update);
    connect(qGuiApp, &QGuiApplication::focusObjectChanged, this, &Reactions::update, Qt::QueuedConnection);
    for (const auto change :
         {&Demeanour::moodChanged, &Demeanour::speakingChanged, &Demeanour::hearingChanged})
        connect(&Demeanour::instance(), change, this, &Reactions::update);
    connect(&models.notice, &TurnNotice::turnEnded, this, &Reactions::endTurn);
    models.link.client().on(protocol::approvalResolved, this,
                            [this](const protocol::ApprovalResolved& resolved) {
                                if (resolved.decision != protocol::Decision::Withdrawn)
                                    m_pet.react(Cue::Answered);
                            });
}

/// Of several turns, she shows the newest.
Cue Reactions::situation(const QString& onlyConversation) const {
    const auto& link = m_models.link;
    if (!link.trouble().isEmpty() && !link.isResponding())
        return Cue::Disconnected;
    if (const auto& waiting = m_models.approvals.all(); !waiting.isEmpty())
        return waiting.first().kind == protocol::ApprovalKind::Question ? Cue::Asking : Cue::Waiting;
    if (!link.trouble().isEmpty())
        return Cue::Troubled;
    if (Demeanour::instance().isHearing())
        return Cue::Listening;
    for (const auto& conversation : m_models.conversations.all()) {
        if (protocol::isBusy(conversation.state) &&
            (onlyConversation.isEmpty() || conversation.id == onlyConversation))
            return cueFor(conversation.activity);
    }
    if (Demeanour::instance().speech())
        return Cue::Replying;
    return isWritingToHer() ? Cue::Listening : Cue::Resting;
}

void Reactions::update() {
    m_pet.setBadge(m_waiting.value());
    m_pet.setSituation(situation());

    const auto& all = m_models.conversations.all();
    const auto id = m_models.chat.conversationId();
    const auto open = std::ranges::find(all, id, &Conversation::id);
    Demeanour::instance().setFace(faceFor(situation(id), open != all.end() && wentWrong(open->state)));
}

void Reactions::endTurn(const Conversation& conversation) {
    m_mood.catchUp();
    update(); // What she showed during the turn must not outrank its end.
    if (conversation.state != protocol::State::Completed) {
        m_pet.react(conversation.state == protocol::State::Failed ? Cue::Failed : Cue::Interrupted);
        return;
    }
    // Work that is done is cheered. To cheer after kind or worried words would be deaf.
    if (!m_mood.wasTalk(conversation.id) || Demeanour::instance().mood() == Mood::Neutral)
        m_pet.react(Cue::Completed);
    else if (!m_pet.react(Cue::Moved))
        m_pet.react(Cue::Answered);
}

} // namespace cere::ui
