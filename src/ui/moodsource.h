#pragma once

#include "ui/mood/moodkeeper.h"
#include "ui/workspace/viewmodels.h"

namespace cere::ui {

/// Follows the open conversation, and gives the `Demeanour` the mood of its latest reply.
class MoodSource : public QObject {
public:
    explicit MoodSource(ViewModels& models);

    /// Reads at once what has arrived of the reply.
    void catchUp();
    /// Whether `conversation` is the open one, and its latest turn was only talk, with no tool.
    bool wasTalk(const QString& conversation) const { return conversation == m_conversation && !m_usedTools; }

private:
    void follow();
    void begin(const protocol::Message& message);
    void append(const QString& text);
    void forget();
    void publish();

    const ViewModels& m_models;
    QString m_conversation; ///< Empty while tone is off.
    qint64 m_replyId = 0;
    QString m_reply;
    bool m_usedTools = false;
    MoodKeeper m_keeper;
    QTimer m_reading;
    QTimer m_settling;
};

} // namespace cere::ui
