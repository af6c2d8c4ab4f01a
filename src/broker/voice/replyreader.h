#pragma once

#include "broker/voice/speaker.h"
#include "protocol/conversations.h"

namespace cere {
class Conversations;
class Transcripts;
} // namespace cere

namespace cere::voice {

/// Has replies read out as they arrive, where the user chose that.
class ReplyReader : public QObject {
public:
    ReplyReader(Speaker& speaker, Engines& engines, const Settings& settings,
                const Conversations& conversations, const Transcripts& transcripts);

    void keepLocalIf(std::function<bool(const QString& conversation)> test) {
        m_isLocalOnly = std::move(test);
    }
    /// While the microphone is open, she must not talk into it.
    void setMuted(bool muted) { m_muted = muted; }
    /// The turns that are being read stay silent until they end.
    void hush() { m_hushed.unite(std::exchange(m_heard, {})); }

private:
    void handleAdded(const protocol::Message& message);
    void prepareFor(const QString& conversation);
    void follow(const protocol::Message& reply);
    void handleEnded(const protocol::MessageEnded& end);
    void drop(const QString& conversation);
    void dropUnwanted();
    bool isWanted(const QString& conversation) const;
    bool staysLocal(const QString& conversation) const;

    Speaker& m_speaker;
    Engines& m_engines;
    const Settings& m_settings;
    const Conversations& m_conversations;
    std::function<bool(const QString&)> m_isLocalOnly;
    QSet<QString> m_heard; ///< The conversations of whose present turn something was read.
    QSet<QString> m_hushed;
    bool m_muted = false;
};

} // namespace cere::voice
