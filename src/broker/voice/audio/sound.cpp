#include "broker/voice/audio/sound.h"

#include <QDataStream>
#include <QtEndian>

#include <cmath>

namespace cere::voice {
namespace {

constexpr double loudestSpeech = 9000; ///< As a root mean square.
constexpr qsizetype wavHeaderSize = 44;
constexpr qsizetype wavRateOffset = 24;

} // namespace

qint64 loudness(QByteArrayView samples) {
    const auto count = samples.size() / Sound::sampleSize;
    qint64 squares = 0;
    for (qsizetype index = 0; index < count; ++index) {
        const qint64 sample = qFromLittleEndian<qint16>(samples.data() + (index * Sound::sampleSize));
        squares += sample * sample;
    }
    const double power = count > 0 ? std::sqrt(static_cast<double>(squares) / static_cast<double>(count)) : 0;
    return std::lround(100 * std::sqrt(std::min(1.0, power / loudestSpeech)));
}

QByteArray wavHeader(int rate, qsizetype size) {
    constexpr quint16 integerFormat = 1;
    constexpr quint16 channels = 1;
    QByteArray header;
    QDataStream out{&header, QIODevice::WriteOnly};
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    out << static_cast<quint32>(size + wavHeaderSize - 8);
    out.writeRawData("WAVEfmt ", 8);
    out << quint32{16} << integerFormat << channels << rate << static_cast<quint32>(rate * Sound::sampleSize)
        << quint16{Sound::sampleSize} << quint16{Sound::sampleSize * 8};
    out.writeRawData("data", 4);
    out << static_cast<quint32>(size);
    return header;
}

Result<Sound> readWav(const QByteArray& file) {
    const auto format = [](const QByteArray& wav) { return wav.mid(8, wavHeaderSize - 12); };
    const int rate =
        file.size() >= wavHeaderSize ? qFromLittleEndian<qint32>(file.data() + wavRateOffset) : 0;
    if (rate <= 0 || format(file) != format(wavHeader(rate, 0)))
        return fail(ErrorCode::Unavailable, u"The engine's sound is not 16-bit mono WAV."_s);
    return Sound{.samples = file.sliced(wavHeaderSize), .rate = rate};
}

} // namespace cere::voice
