#include "broker/voice/audio/player.h"

#include <fcntl.h>
#include <sys/ioctl.h>

namespace cere::voice {
namespace {

constexpr auto startingTick = 15ms;
constexpr auto playingTick = 200ms;
/// Twice the tick, so that a late event leaves no gap.
constexpr auto levelsAhead = 400ms;
/// About what the program and the server hold between the pipe and the loudspeaker.
constexpr auto deviceDelay = 80ms;
/// A Bluetooth device takes some seconds to wake.
constexpr auto stallLimit = 6s;

} // namespace

qsizetype Player::Stream::measureTaken() const {
    int unread = 0;
    ::ioctl(readEnd.get(), FIONREAD, &unread);
    return written - unread;
}

void Player::Stream::feed() {
    if (writeEnd && written < size()) {
        const auto unwritten = QByteArrayView{sound.samples}.sliced(written - dropped);
        written += std::max(ssize_t{0}, ::write(writeEnd.get(), unwritten.data(), unwritten.size()));
    }
    if (complete && written == size())
        writeEnd = Descriptor{};
}

Player::Player(std::chrono::milliseconds levelStep) : m_levelStep(levelStep) {
    m_tick.callOnTimeout(this, &Player::follow);
}

void Player::play(const Sound& sound) {
    if (sound.samples.isEmpty())
        return;
    if (!m_stream) {
        openStream(sound);
    } else if (m_stream->complete || m_stream->sound.rate != sound.rate) {
        m_waiting.append(sound);
        drain();
    } else {
        m_stream->sound.samples += sound.samples;
        m_stream->feed();
    }
}

void Player::drain() {
    if (m_stream) {
        m_stream->complete = true;
        m_stream->feed();
    }
}

void Player::stop() {
    m_stream.reset();
    m_waiting.clear();
    m_tick.stop();
}

std::chrono::milliseconds Player::timeLeft() const {
    auto left = m_stream ? m_stream->sound.timeOf(m_stream->size() - m_stream->taken) : 0ms;
    for (const auto& sound : m_waiting)
        left += sound.timeOf(sound.samples.size());
    return left;
}

void Player::openStream(const Sound& first) {
    std::array ends{-1, -1};
    if (::pipe2(ends.data(), O_CLOEXEC) == 0)
        ::fcntl(ends[1], F_SETFL, O_NONBLOCK);
    m_stream = std::make_unique<Stream>(Stream{.sound = first,
                                               .readEnd = Descriptor{ends[0]},
                                               .writeEnd = Descriptor{ends[1]},
                                               .stall = QDeadlineTimer{stallLimit}});
    m_stream->feed();
    m_stream->link = std::make_unique<SoundLink>(SoundLink::Direction::Play, first.rate, ends[0],
                                                 [this] { return m_stream->measureTaken() > 0; });
    // Queued, and for this link alone: handling it destroys the link.
    connect(
        m_stream->link.get(), &SoundLink::ended, m_stream->link.get(),
        [this](const QString& problem) { handleEnd(problem); }, Qt::QueuedConnection);
    m_stream->link->open();
    m_tick.start(startingTick);
}

void Player::follow() {
    auto& stream = *m_stream;
    if (const auto taken = stream.measureTaken(); std::exchange(stream.taken, taken) != taken)
        stream.stall.setRemainingTime(stallLimit);
    if (stream.stall.hasExpired()) {
        handleEnd(u"The sound output takes no sound. Check that a device is connected and chosen."_s);
        return;
    }
    if (stream.taken == 0)
        return;
    m_tick.setInterval(playingTick);
    // A program that waits for more would keep the last samples back.
    stream.complete |= stream.taken == stream.size();
    stream.feed();

    const auto heard =
        (stream.taken - stream.sound.bytesIn(deviceDelay)) / Sound::sampleSize * Sound::sampleSize;
    stream.sound.samples.remove(0, std::max(heard - stream.dropped, qsizetype{0}));
    stream.dropped = std::max(heard, stream.dropped);
    const auto step = stream.sound.bytesIn(m_levelStep);
    const auto ahead = std::min(stream.sound.samples.size(), stream.sound.bytesIn(levelsAhead));
    QList<qint64> levels;
    for (qsizetype at = 0; at < ahead; at += step)
        levels.append(loudness(QByteArrayView{stream.sound.samples}.sliced(at, std::min(step, ahead - at))));
    emit progressed(levels);
}

void Player::handleEnd(const QString& problem) {
    const auto waiting = problem.isEmpty() ? m_waiting : QList<Sound>{};
    stop();
    for (const auto& sound : waiting)
        play(sound);
    if (!m_stream)
        emit ended(problem);
}

} // namespace cere::voice
