#include "broker/voice/listener.h"

#include "broker/voice/transcriber.h"

namespace cere::voice {
namespace {

using protocol::Listening;
using protocol::ListenState;

constexpr int recordingRate = 16'000; ///< What Whisper takes.
constexpr auto meterStep = 100ms;
constexpr auto openingLimit = 6s;
constexpr auto closingLimit = 1s;
constexpr auto shortestRecording = 200ms;
/// Below a quiet room. Whisper makes words up for silence.
constexpr qint64 silentLevel = 3;

} // namespace

Listener::Listener(const Settings& settings) : m_settings(settings) {
    transcriber::sweep();
    m_deadline.setSingleShot(true);
    m_deadline.setTimerType(Qt::PreciseTimer);
    m_deadline.callOnTimeout(this, &Listener::handleDeadline);
}

Result<Listening> Listener::start() {
    if (m_status.state == ListenState::Transcribing)
        return fail(ErrorCode::Conflict, u"The last recording is still being transcribed."_s);
    if (isRecording())
        return m_status;
    // Before the user speaks in vain. A key binding has no terminal, so the window is told too.
    if (const auto job = transcriber::prepare(m_settings); !job) {
        become({.text = m_status.text, .problem = job.error().message});
        return fail(job.error());
    }
    m_recording = {.rate = recordingRate};
    m_metered = m_peak = 0;
    m_microphone = std::make_unique<SoundLink>(SoundLink::Direction::Record, recordingRate, -1,
                                               [this] { return !m_recording.samples.isEmpty(); });
    auto* microphone = m_microphone.get();
    connect(microphone, &SoundLink::readyRead, this, &Listener::takeSamples);
    connect(
        microphone, &SoundLink::ended, microphone, [this](const QString& problem) { transcribe(problem); },
        Qt::QueuedConnection);
    m_deadline.start(openingLimit);
    microphone->open();
    become({.state = ListenState::Opening, .text = m_status.text});
    return m_status;
}

void Listener::takeSamples() {
    const auto room = m_recording.bytesIn(Listening::limit) - m_recording.samples.size();
    m_recording.samples += m_microphone->read().left(room);
    if (m_status.state == ListenState::Opening)
        m_deadline.start(Listening::limit);
    const auto fresh = QByteArrayView{m_recording.samples}.sliced(m_metered);
    if (m_status.state != ListenState::Opening && fresh.size() < m_recording.bytesIn(meterStep))
        return;
    const auto level = loudness(fresh);
    m_peak = std::max(m_peak, level);
    m_metered += fresh.size() / Sound::sampleSize * Sound::sampleSize;
    if (m_status.state == ListenState::Transcribing)
        return;
    const auto length = m_recording.timeOf(m_recording.samples.size());
    become({.state = ListenState::Recording, .level = level, .seconds = length / 1s, .text = m_status.text});
    if (length >= Listening::limit)
        std::ignore = finish();
}

void Listener::handleDeadline() {
    if (m_status.state == ListenState::Recording)
        std::ignore = finish();
    else if (m_status.state == ListenState::Opening)
        transcribe(u"The microphone gives no sound. Check that one is connected and chosen."_s);
    else
        transcribe({});
}

Result<Listening> Listener::finish() {
    if (m_status.state == ListenState::Transcribing)
        return m_status;
    if (!isRecording())
        return fail(ErrorCode::Conflict, u"Nothing is being recorded."_s);
    m_deadline.start(closingLimit);
    m_microphone->askToEnd();
    become({.state = ListenState::Transcribing, .seconds = m_status.seconds, .text = m_status.text});
    return m_status;
}

Task<> Listener::transcribe(QString problem) {
    closeMicrophone();
    const auto recording = std::exchange(m_recording, {});
    const auto earlier = m_status.text;
    auto job = transcriber::prepare(m_settings);
    // If the device went away in mid-sentence, what it gave is still worth having.
    if (recording.timeOf(recording.samples.size()) < shortestRecording)
        job = fail(ErrorCode::NotFound,
                   problem.isEmpty() ? u"The recording was too short to hold a word."_s : problem);
    else if (m_peak < silentLevel)
        job = fail(ErrorCode::NotFound, u"The microphone gave only silence. Check that it is not muted."_s);
    if (!job) {
        become({.text = earlier, .problem = job.error().message});
        co_return;
    }

    become({.state = ListenState::Transcribing, .seconds = m_status.seconds, .text = earlier});
    m_stop = std::stop_source{};
    const auto stop = m_stop.get_token();
    const auto transcribed = m_transcribed.emplace();
    const auto words = co_await transcriber::run(*job, recording, stop);
    if (!stop.stop_requested()) {
        become({.text = words ? (earlier + u' ' + *words).trimmed() : earlier,
                .problem = words ? problem : words.error().message});
    }
    transcribed.resolve(true);
}

Listening Listener::dismiss() {
    // Text from an earlier recording outlives the giving up of a later one.
    const bool isUnderWay = isRecording() || m_status.state == ListenState::Transcribing;
    closeMicrophone();
    m_recording = {};
    m_stop.request_stop();
    become({.text = isUnderWay ? m_status.text : QString{}});
    return m_status;
}

Task<bool> Listener::shutDown() {
    dismiss();
    const auto transcribed = m_transcribed;
    co_return !transcribed || co_await *transcribed;
}

void Listener::closeMicrophone() {
    m_deadline.stop();
    m_microphone.reset();
}

void Listener::become(Listening status) {
    if (status.state == ListenState::Idle && !status.text.isEmpty())
        status.state = ListenState::Review;
    m_status = status;
    emit changed(m_status);
}

} // namespace cere::voice
