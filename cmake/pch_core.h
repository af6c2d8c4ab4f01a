#pragma once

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
#include <QTimer>
#include <QUrl>

#include <QCoroTask>
#include <boost/describe.hpp>
#include <boost/mp11.hpp>
#include <boost/pfr/tuple_size.hpp>

#include <chrono>
#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <stop_token>
