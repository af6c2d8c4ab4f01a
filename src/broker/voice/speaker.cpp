#include "broker/voice/speaker.h"

#include "broker/settings/settings.h"
#include "protocol/voicesettings.h"

namespace cere::voice {
namespace {

/// Enough to cover the next phrase's synthesis. More would be wasted, and perhaps paid for, at a stop.
constexpr auto lookAhead = 6s;
constexpr size_t queueLimit = 100;

} // namespace

Speaker::Speaker(Engines& engines, const Settings& settings) : m_engines(engines), m_settings(settings) {
    connect(&m_player, &Player::progressed, this, [this](const QList<qint64>& levels) {
        publish(true, levels);
        advance();
    });
    connect(&m_player, &Player::ended, this, [this](const QString& problem) {
        publish(false);
        if (problem.isEmpty())
            advance();
        else
            concludeFirst(fail(ErrorCode::Unavailable, problem));
    });
}

Result<qint64> Speaker::enqueue(Speech speech) {
    if (m_queue.size() >= queueLimit)
        return fail(ErrorCode::Conflict, u"%1 texts are already waiting to be spoken."_s.arg(queueLimit));
    speech.id = ++m_lastId;
    m_queue.push_back(std::move(speech));
    QMetaObject::invokeMethod(this, &Speaker::advance, Qt::QueuedConnection);
    return m_lastId;
}

void Speaker::extend(qint64 message, const std::function<void(Narration&)>& change) {
    const auto speech = std::ranges::find_if(m_queue, [message](const Speech& each) {
        return each.message == message && !each.conversation.isEmpty();
    });
    if (speech != m_queue.end()) {
        change(speech->narration);
        advance();
    }
}

void Speaker::stopIf(const std::function<bool(const Speech&)>& matches) {
    if (m_queue.empty())
        return;
    if (matches(m_queue.front()))
        silence();
    m_queue.remove_if([&](const Speech& speech) {
        if (!matches(speech))
            return false;
        emit ended({.speech = speech.id, .stopped = true});
        return true;
    });
    advance();
}

void Speaker::stopAll() {
    stopIf([](const Speech&) { return true; });
}

void Speaker::advance() {
    publish(m_playback.sounding, m_playback.levels);
    if (m_queue.empty()) {
        m_engines.rest();
        return;
    }
    if (m_work || m_player.timeLeft() > lookAhead)
        return;
    auto& speech = m_queue.front();
    if (speech.narration.hasPhrase()) {
        synthesise();
    } else if (m_player.isActive()) {
        if (speech.narration.isOver())
            m_player.drain();
    } else if (!speech.narration.isOver()) {
        publish(false);
        if (letAnotherGoFirst())
            advance();
        else
            m_engines.rest();
    } else if (speech.file) {
        saveFile();
    } else {
        concludeFirst({});
    }
}

/// A reply that has stalled must not hold up the rest.
bool Speaker::letAnotherGoFirst() {
    const auto ready = std::ranges::find_if(
        m_queue, [](Speech& each) { return each.narration.hasPhrase() || each.narration.isOver(); });
    if (ready == m_queue.end())
        return false;
    m_queue.splice(m_queue.begin(), m_queue, ready);
    return true;
}

Task<> Speaker::synthesise() {
    auto* speech = &m_queue.front(); // It stays the first unless a stop is requested.
    const auto stop = m_work.emplace().get_token();
    const auto onSound = [this, speech, stop](const Sound& sound) {
        if (stop.stop_requested())
            return;
        if (speech->file)
            speech->file->append(sound);
        else
            m_player.play(sound);
    };
    const auto onAudible = [this, stop] {
        if (!stop.stop_requested())
            publish(true);
    };
    const Phrase phrase{.text = speech->narration.takePhrase(),
                        .speed = static_cast<double>(m_settings.get(settings::voiceRate)) / 100,
                        .onSound = onSound,
                        .onAudible = onAudible};
    const auto engine = m_engines.use(
        {.local = speech->staysLocal && speech->staysLocal(), .samples = speech->file.has_value()});
    const auto outcome = engine ? co_await (*engine)->speak(phrase, stop) : fail(engine.error());
    if (stop.stop_requested())
        co_return;
    m_work.reset();
    if (outcome)
        advance();
    else
        concludeFirst(outcome);
}

Task<> Speaker::saveFile() {
    const auto stop = m_work.emplace().get_token();
    const auto outcome =
        co_await m_queue.front().file->commit(); // NOLINT(bugprone-unchecked-optional-access)
    if (!stop.stop_requested())
        concludeFirst(outcome);
}

void Speaker::concludeFirst(const Result<void>& outcome) {
    silence();
    const auto id = m_queue.front().id;
    m_queue.pop_front();
    emit ended({.speech = id, .problem = outcome ? QString{} : outcome.error().message});
    advance();
}

void Speaker::silence() {
    m_player.stop();
    if (auto work = std::exchange(m_work, std::nullopt))
        work->request_stop();
    publish(false);
}

void Speaker::publish(bool sounding, const QList<qint64>& levels) {
    const protocol::Playback now{.busy = !m_queue.empty(),
                                 .sounding = sounding,
                                 .message = m_queue.empty() ? 0 : m_queue.front().message,
                                 .levels = levels};
    if (std::exchange(m_playback, now) != now)
        emit playbackChanged(now);
}

} // namespace cere::voice
