#pragma once

#include "base/result.h"

#include <QJsonObject>

#include <optional>

namespace cere {

/// Turns the lines of a server-sent event stream into JSON objects. A body that is plain JSON, as a reply in
/// one piece or an error often is, becomes one last event.
class EventStream {
public:
    /// The `type` of the event that stands for `data: [DONE]`.
    static constexpr auto doneType = "[DONE]"_L1;

    explicit EventStream(qsizetype eventLimit) : m_eventLimit(eventLimit) {}

    /// Gives an event if `line` completes one.
    Result<std::optional<QJsonObject>> read(const QByteArray& line);
    /// At the end of the body. An event that was cut off is dropped.
    Result<std::optional<QJsonObject>> finish();

private:
    qsizetype m_eventLimit;
    QByteArray m_data;  ///< An event of several lines.
    QByteArray m_plain; ///< Lines that are no field of an event.
    bool m_hasFields = false;
};

} // namespace cere
