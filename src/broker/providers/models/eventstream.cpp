#include "broker/providers/models/eventstream.h"

#include "base/json.h"

namespace cere {
namespace {

std::optional<QJsonObject> eventIn(const QByteArray& data) {
    if (data == "[DONE]")
        return QJsonObject{{"type", EventStream::doneType}};
    const auto parsed = json::parse(data);
    return parsed && parsed->isObject() ? std::optional{parsed->toObject()} : std::nullopt;
}

std::unexpected<Error> notJson() {
    return fail(ErrorCode::ParseError, u"The server sent something that is not JSON. Check its address."_s);
}

} // namespace

Result<std::optional<QJsonObject>> EventStream::read(const QByteArray& line) {
    if (line.isEmpty()) {
        if (m_data.isEmpty())
            return std::nullopt;
        if (auto event = eventIn(std::exchange(m_data, {})))
            return event;
        return notJson();
    }
    const auto colon = line.indexOf(':');
    const auto start = line.startsWith("\xEF\xBB\xBF") ? 3 : 0;
    const auto field = QByteArrayView{line}.first(colon < 0 ? line.size() : colon).sliced(start);
    const auto value = colon < 0 ? QByteArray{} : line.sliced(colon + 1).trimmed();
    if (field == "error") // Older llama.cpp servers.
        return QJsonObject{
            {"error", eventIn(value).value_or(QJsonObject{{"message", QString::fromUtf8(value)}})}};

    if (field == "data") {
        m_hasFields = true;
        // Whole JSON need not wait for the blank line, which some servers leave out.
        if (auto event = m_data.isEmpty() ? eventIn(value) : std::nullopt)
            return event;
        if (!value.isEmpty())
            m_data += value + '\n';
    } else if (field.isEmpty() || field == "event" || field == "id" || field == "retry") {
        m_hasFields = true;
    } else {
        m_plain += line + '\n';
    }
    if (m_data.size() + m_plain.size() > m_eventLimit)
        return fail(ErrorCode::ParseError,
                    u"The server sent an event of over %1 MiB."_s.arg(m_eventLimit >> 20));
    return std::nullopt;
}

Result<std::optional<QJsonObject>> EventStream::finish() {
    auto event = eventIn(m_data.isEmpty() ? m_plain : m_data);
    if (!event && !m_hasFields && !m_plain.isEmpty())
        return notJson();
    return event;
}

} // namespace cere
