#pragma once

#include "protocol/rpc/declarations.h"

namespace cere::protocol {

inline constexpr qint64 longestTimer = qint64{7} * 24 * 3600;

struct Timer {
    QString id;
    QString label;
    qint64 seconds = 0;
    qint64 dueAt = 0;      ///< Milliseconds since 1970.
    bool finished = false; ///< It has rung, and stays until it is dismissed.
    QString conversation;  ///< The one that started it, if any.
    qint64 pausedWith =
        0; ///< While it is paused, the milliseconds that are left. `dueAt` then means nothing.
    bool repeats = false;
};
BOOST_DESCRIBE_STRUCT(Timer, (), (id, label, seconds, dueAt, finished, conversation, pausedWith, repeats))

struct StartTimerParams {
    json::Int<1, longestTimer> seconds;
    std::optional<json::Text<0, 120>> label;
};
BOOST_DESCRIBE_STRUCT(StartTimerParams, (), (seconds, label))

struct TimerRef {
    json::Text<1, 40> timer;
};
BOOST_DESCRIBE_STRUCT(TimerRef, (), (timer))

struct AdjustTimerParams {
    json::Text<1, 40> timer;
    std::optional<bool> paused;
    std::optional<bool> repeats; ///< Turning it on starts a timer that has rung anew.
};
BOOST_DESCRIBE_STRUCT(AdjustTimerParams, (), (timer, paused, repeats))

/// Reads "25" (minutes), "90s", "1h 30m", "1.5 hours" or "4:30" (minutes and seconds), and gives seconds.
Result<qint64> parseDuration(const QString& typed);
/// Reads a length, and takes the words after it as the label.
Result<StartTimerParams> parseTimer(const QStringList& words);
/// Such as "4:05" or "1:30:00".
QString clockText(qint64 seconds);
/// Whole seconds, rounded up.
qint64 secondsLeft(const Timer& timer);

inline constexpr rpc::Method<rpc::Nothing, QList<Timer>> listTimers{
    "timer.list", "Gives the timers, soonest first.", rpc::phonesRead};
inline constexpr rpc::Method<StartTimerParams, Timer> startTimer{"timer.start", "Stores and starts a timer.",
                                                                 rpc::phonesSign};
inline constexpr rpc::Method<AdjustTimerParams, Timer> adjustTimer{
    "timer.adjust", "Pauses or resumes a timer, or says whether it repeats."};
inline constexpr rpc::Method<TimerRef> cancelTimer{
    "timer.cancel", "Cancels a timer, or dismisses one that has rung.", rpc::phonesSign};

inline constexpr rpc::Event<QList<Timer>> timersChanged{
    "timer.changed", "A timer began, rang or was removed.", rpc::phonesRead};
inline constexpr rpc::Event<Timer> timerFinished{"timer.finished", "A timer rang."};

inline constexpr rpc::Event<Timer> timerUnannounced{
    "timer.unannounced", "No notification service took word of a timer that rang."};

} // namespace cere::protocol
