#pragma once

#include "broker/voice/audio/player.h"
#include "broker/voice/audio/wavfile.h"
#include "broker/voice/engines/engines.h"
#include "broker/voice/text/narration.h"

#include <list>

namespace cere::voice {

/// One text in the queue.
struct Speech {
    qint64 id = 0;
    Narration narration;
    qint64 message = 0;
    QString conversation; ///< Set only for a reply that is read unasked.
    std::function<bool()> staysLocal;
    std::optional<WavFile> file; ///< Takes the sound instead of the player.
};

/// The queue of speech. It synthesises one phrase at a time, a little ahead of what is heard.
class Speaker : public QObject {
    Q_OBJECT
public:
    Speaker(Engines& engines, const Settings& settings);

    /// Gives the speech's id. Nothing is emitted before this returns.
    Result<qint64> enqueue(Speech speech);
    /// Lets `change` add to the reply that is read unasked, if that is in the queue.
    void extend(qint64 message, const std::function<void(Narration&)>& change);
    void stopIf(const std::function<bool(const Speech&)>& matches);
    void stopAll();

    const protocol::Playback& playback() const { return m_playback; }

signals:
    void playbackChanged(const cere::protocol::Playback& playback);
    void ended(const cere::protocol::SpeechEnded& end);

private:
    /// Takes the next step, after any change.
    void advance();
    bool letAnotherGoFirst();
    Task<> synthesise();
    Task<> saveFile();
    void concludeFirst(const Result<void>& outcome);
    void silence();
    void publish(bool sounding, const QList<qint64>& levels = {});

    Engines& m_engines;
    const Settings& m_settings;
    Player m_player{protocol::Playback::levelStep};
    std::list<Speech> m_queue; ///< The first is being spoken.
    std::optional<std::stop_source> m_work;
    protocol::Playback m_playback;
    qint64 m_lastId = 0;
};

} // namespace cere::voice
