#pragma once

#include "pch_core.h"

#include <QAbstractListModel>
#include <QGuiApplication>
#include <QPainter>
#include <QQmlEngine>
#include <QQuickItem>
#include <QQuickWindow>
#include <QtQml/qqmlprivate.h>
