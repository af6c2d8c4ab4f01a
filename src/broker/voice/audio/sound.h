#pragma once

#include "base/result.h"

#include <QByteArray>

namespace cere::voice {

/// One channel of 16-bit samples, little end first.
struct Sound {
    static constexpr qsizetype sampleSize = 2;

    QByteArray samples;
    int rate = 0;

    qsizetype bytesIn(std::chrono::milliseconds time) const {
        return time.count() * rate / 1000 * sampleSize;
    }
    std::chrono::milliseconds timeOf(qsizetype bytes) const { return 1000ms * bytes / sampleSize / rate; }
};

/// From 0 to 100, on a scale that makes ordinary speech use most of it.
qint64 loudness(QByteArrayView samples);

/// What goes before `size` bytes of samples in a WAV file. Its own size is always the same.
QByteArray wavHeader(int rate, qsizetype size);
/// Reads a file that starts with such a header, whatever size that claims.
Result<Sound> readWav(const QByteArray& file);

} // namespace cere::voice
