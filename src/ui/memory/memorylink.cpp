#include "ui/memory/memorylink.h"

#include "base/text.h"

namespace cere::ui {

MemoryLink::MemoryLink(BrokerLink& link, QString project)
    : m_client(link.client()), m_project(std::move(project)) {
    m_client.on(protocol::memoryChanged, this, [this](rpc::Nothing) { emit stale(); });
    connect(&link, &BrokerLink::synchronised, this, &MemoryLink::stale);
}

void MemoryLink::setProject(const QString& project) {
    if (std::exchange(m_project, project) != project)
        emit stale();
}

void MemoryLink::setError(const QString& error) {
    if (std::exchange(m_error, error) != error)
        emit errorChanged();
}

Task<> MemoryLink::send(const char* method, QJsonValue params, std::function<void(const QJsonValue&)> then) {
    const QPointer self{this};
    const auto project = m_project;
    const auto reply = co_await m_client.callByName(QLatin1StringView{method}, params, {});
    if (!self || project != m_project)
        co_return;
    if (reply)
        then(*reply);
    else if (reply.error().code != ErrorCode::Disconnected) // The window says that already.
        setError(reply.error().message);
}

QString dayText(qint64 time) {
    return QLocale{}.toString(QDateTime::fromMSecsSinceEpoch(time).date(), u"d MMM yyyy"_s);
}

QString originOf(const protocol::MemoryItem& item) {
    using protocol::MemoryKind;
    const auto who =
        std::array{QObject::tr("Assistant"), QObject::tr("Document"), QObject::tr("Tool"), QObject::tr("You")}
            .at(static_cast<size_t>(item.role));
    QStringList parts{item.kind == MemoryKind::Note     ? QObject::tr("Note")
                      : item.kind == MemoryKind::Fact   ? QObject::tr("Fact")
                      : item.kind == MemoryKind::Import ? QObject::tr("Imported as %1").arg(item.source)
                                                        : QString{},
                      who,
                      item.speaker,
                      dayText(item.time),
                      item.branch,
                      item.folder == "."_L1 ? QString{} : item.folder};
    parts.removeAll(QString{});
    return parts.join(u" · "_s);
}

QVariantMap recordCard(const protocol::MemoryItem& item) {
    return {{u"id"_s, item.id},
            {u"text"_s, text::elided(item.text, 4000)},
            {u"origin"_s, originOf(item)},
            {u"reason"_s, item.reason},
            {u"localOnly"_s, item.localOnly},
            {u"warning"_s, item.disputed   ? QObject::tr("Disputed")
                           : item.outdated ? QObject::tr("Since corrected")
                                           : QString{}},
            {u"usage"_s, QString{}}};
}

} // namespace cere::ui
