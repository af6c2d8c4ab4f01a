#include "protocol/overview.h"

namespace cere::protocol {

QString stateWord(const OverviewEntry& entry) {
    if (entry.hasFailed())
        return QObject::tr("Failed");
    switch (entry.state) {
    case State::Working:
        return QObject::tr("Working");
    case State::Waiting:
        return QObject::tr("Waiting");
    case State::Completed:
        return QObject::tr("Done");
    case State::Stopped:
        return QObject::tr("Stopped");
    default:
        return QObject::tr("Idle");
    }
}

QString ageText(qint64 since) {
    const std::chrono::milliseconds age{std::max<qint64>(0, QDateTime::currentMSecsSinceEpoch() - since)};
    if (age < 1min)
        return QObject::tr("%1 s").arg(age / 1s);
    return age < 1h ? QObject::tr("%1 min").arg(age / 1min) : QObject::tr("%1 h").arg(age / 1h);
}

QString tallyText(const Tally& tally) {
    QStringList parts;
    for (const auto& [count, words] : {std::pair{tally.waiting, QObject::tr("%1 waiting")},
                                       {tally.failed, QObject::tr("%1 failed")},
                                       {tally.done, QObject::tr("%1 done")},
                                       {tally.working, QObject::tr("%1 working")}}) {
        if (count > 0)
            parts.append(words.arg(count));
    }
    return parts.join(u" · "_s);
}

} // namespace cere::protocol
