#pragma once

#include <QDate>

#include <optional>

namespace cere::memory {

/// Whole days, the last one included.
struct Period {
    QDate first;
    QDate last;
    bool anyYear = false; ///< No year was named, and these days are of a leap year.

    /// What happened is often told a little later, so `daysAfter` more days count.
    bool covers(QDate day, int daysAfter) const;
};

/// Finds a day, a month, a year or words such as "last week" in `text`, and cuts them out of it.
std::optional<Period> takePeriod(QString& text, QDate today);

} // namespace cere::memory
