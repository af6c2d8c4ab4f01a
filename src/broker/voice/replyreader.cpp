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
    const auto& id = message.conversation;
    if (message.role == protocol::Role::User) {
        drop(id); // The user has moved on.
        if (const auto engine =
                isWanted(id) ? m_engines.use({.local = staysLocal(id)}).value_or(nullptr) : nullptr;
            engine && !m_speaker.playback().busy) {
            engine->load(); // While the model thinks.
            m_engines.rest();
        }
    } else if (message.role == protocol::Role::Assistant && message.state == protocol::State::Working &&
               !m_hushed.contains(id) && isWanted(id)) {
        Narration narration{Narration::Format::Markdown,
                            m_settings.get(settings::voiceBrief) ? briefSentences : Narration::whole};
        narration.append(message.text);
        m_heard.insert(id);
        std::ignore = m_speaker.enqueue(
            {.narration = narration, .message = message.id, .conversation = id, .staysLocal = [this, id] {
                 return staysLocal(id);
             }});
    }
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
