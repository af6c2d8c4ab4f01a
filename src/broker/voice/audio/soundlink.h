#pragma once

#include "base/process.h"

#include <QProcess>

namespace cere::voice {

/// A stream of samples to or from the sound server, through the first of pacat, pw-cat and aplay that works.
/// So no sound library is ever loaded into the broker, and none can crash it.
class SoundLink : public QObject {
    Q_OBJECT
public:
    enum class Direction { Play, Record };

    /// Fails if none of the programs is installed.
    static Result<void> check();

    /// `input` is the descriptor to play from. `hasBegun` tells a stream that broke from one that never
    /// opened.
    SoundLink(Direction direction, int rate, int input, std::function<bool()> hasBegun);
    ~SoundLink() override;

    void open();
    QByteArray read() { return m_process->readAllStandardOutput(); }
    /// Lets a recording program hand over what it still holds.
    void askToEnd();

signals:
    void readyRead();
    /// `problem` is empty if the stream ended as it was meant to.
    void ended(const QString& problem);

private:
    void handleExit();

    Direction m_direction;
    QList<Launch> m_untried;
    std::function<bool()> m_hasBegun;
    QProcess* m_process = new QProcess;
    QString m_firstComplaint;
    bool m_ending = false;
};

} // namespace cere::voice
