#pragma once

#include "base/descriptor.h"
#include "broker/voice/audio/sound.h"
#include "broker/voice/audio/soundlink.h"

#include <QDeadlineTimer>

namespace cere::voice {

/// Plays sounds one after another. It holds a device only while it has something to play.
///
/// Samples go through a pipe, and what has left the pipe tells how far playback has really come.
class Player : public QObject {
    Q_OBJECT
public:
    explicit Player(std::chrono::milliseconds levelStep);

    void play(const Sound& sound);
    /// Nothing more follows at once, so the device may be let go as soon as it has everything.
    void drain();
    /// Falls silent at once, and emits nothing.
    void stop();

    bool isActive() const { return m_stream != nullptr; }
    std::chrono::milliseconds timeLeft() const;

signals:
    /// With the loudness of what is heard next.
    void progressed(const QList<qint64>& levels);
    /// `problem` is empty if everything was played.
    void ended(const QString& problem);

private:
    /// One run of sound without a gap. Offsets count bytes from its start.
    struct Stream {
        Sound sound;
        qsizetype dropped = 0; ///< What has been played and is no longer in `sound`.
        qsizetype written = 0;
        qsizetype taken = 0;
        bool complete = false;
        Descriptor readEnd; ///< Kept, to measure the pipe and so that writing raises no SIGPIPE.
        Descriptor writeEnd;
        QDeadlineTimer stall;
        std::unique_ptr<SoundLink> link;

        qsizetype size() const { return dropped + sound.samples.size(); }
        qsizetype measureTaken() const;
        void feed();
    };

    void openStream(const Sound& first);
    void follow();
    void handleEnd(const QString& problem);

    std::chrono::milliseconds m_levelStep;
    std::unique_ptr<Stream> m_stream;
    QList<Sound> m_waiting; ///< For the next stream.
    QTimer m_tick;
};

} // namespace cere::voice
