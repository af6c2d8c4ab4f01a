#pragma once

#include "base/async.h"
#include "protocol/rpc/declarations.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocalSocket>
#include <QLoggingCategory>
#include <QPointer>
#include <QProcess>
#include <QRegularExpression>
#include <QSet>
#include <QTimer>
#include <QUrl>

#include <QCoroTask>
#include <boost/describe.hpp>
#include <boost/mp11.hpp>

#include <chrono>
#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <stop_token>

/// Never called. It has the templates that most modules use instantiated here, once.
namespace cere::precompiled {

inline Task<Result<QString>> useCommonTemplates(Task<> done, Task<bool> flag, Task<Result<void>> outcome,
                                                Promise<bool> promise, Task<Result<QJsonObject>> object,
                                                Promise<Result<QJsonValue>> reply) {
    co_await done;
    promise.resolveAfter(0ms, co_await flag && co_await outcome && co_await object && co_await reply);
    QHash<QString, QString> table{{{}, {}}};
    table.insert({}, table.take({}));
    QStringList texts = table.keys() + table.values();
    texts.prepend(texts.takeLast());
    QVariantList values{QVariantMap{{{}, texts}}};
    values.append(co_await promise);
    co_return json::read<QString>(json::write(texts), {});
}

} // namespace cere::precompiled
