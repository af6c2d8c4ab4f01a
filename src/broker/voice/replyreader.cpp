#include "broker/voice/replyreader.h"

#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/settings/settings.h"
#include "protocol/companionsettings.h"
#include "protocol/voicesettings.h"

namespace cere::voice {
namespace {

constexpr int briefSentences = 2;

} // namespace

ReplyReader::ReplyReader(Speaker& speaker, Engines& engines, const Settings& settings,
                         const Conversations& conversations, const Transcripts& transcripts)
    : m_speaker(speaker), m_engines(engines), m_settings(settings), m_conversations(conversations) {
    connect(&transcripts, &Transcripts::added, this, &ReplyReader::handleAdded);
    connect(&transcripts, &Transcripts::ended, this, &ReplyReader::handleEnded);
    connect(&transcripts, &Transcripts::appended, this, [this](const protocol::TextAppended& piece) {
        m_speaker.extend(piece.message, [&piece](Narration& narration) { narration.append(piece.text); });
    });
    connect(&conversations, &Conversations::removed, this,
            [this](const protocol::ConversationRef& removed) { drop(removed.conversation); });
    connect(&conversations, &Conversations::changed, this, [this](const protocol::Conversation& changed) {
        if (changed.activity == protocol::Activity::Stopping)
            drop(changed.id);
    });
    connect(&settings, &Settings::changed, this, &ReplyReader::dropUnwanted);
}

void ReplyReader::handleAdded(const protocol::Message& message) {
    if (message.role == protocol::Role::User) {
        drop(message.conversation); // The user has moved on.
        prepareFor(message.conversation);
    } else if (message.role == protocol::Role::Assistant && message.state == protocol::State::Working) {
        follow(message);
    }
}

/// An engine can load while the model thinks.
void ReplyReader::prepareFor(const QString& conversation) {
    if (m_speaker.playback().busy || !isWanted(conversation))
        return;
    if (const auto engine = m_engines.use({.local = staysLocal(conversation)})) {
        (*engine)->load();
        m_engines.rest();
    }
}

void ReplyReader::follow(const protocol::Message& reply) {
    const auto id = reply.conversation;
    if (m_hushed.contains(id) || !isWanted(id))
        return;
    const int sentences = m_settings.get(settings::voiceBrief) ? briefSentences : Narration::whole;
    Speech speech{.narration = Narration{Narration::Format::Markdown, sentences},
                  .message = reply.id,
                  .conversation = id};
    speech.narration.append(reply.text);
    speech.staysLocal = [this, id] { return staysLocal(id); };
    if (m_speaker.enqueue(std::move(speech)))
        m_heard.insert(id);
}

void ReplyReader::handleEnded(const protocol::MessageEnded& end) {
    m_speaker.extend(end.message, &Narration::finish);
}

void ReplyReader::drop(const QString& conversation) {
    m_heard.remove(conversation);
    m_hushed.remove(conversation);
    m_speaker.stopIf([&](const Speech& speech) { return speech.conversation == conversation; });
}

void ReplyReader::dropUnwanted() {
    m_speaker.stopIf([this](const Speech& speech) {
        return !speech.conversation.isEmpty() && !isWanted(speech.conversation);
    });
}

bool ReplyReader::isWanted(const QString& conversation) const {
    const auto providers = m_settings.get(settings::voiceProviders);
    const bool pinned = m_settings.get(settings::voicePinned);
    if ((providers.isEmpty() && !pinned) || m_muted || m_settings.get(settings::petQuiet))
        return false;
    const auto record = m_conversations.find(conversation);
    if (!record || record->summary.activity == protocol::Activity::Stopping)
        return false;
    // A delegated conversation answers another model, not the user.
    return (pinned && record->summary.pinned) ||
           (record->summary.parent.isEmpty() &&
            providers.contains(record->summary.provider, Qt::CaseInsensitive));
}

bool ReplyReader::staysLocal(const QString& conversation) const {
    const auto record = m_conversations.find(conversation);
    return !record || record->summary.temporary || (m_isLocalOnly && m_isLocalOnly(conversation));
}

} // namespace cere::voice
