// Code generated in the style of Wire, but not by Wire. DO NOT EDIT.

package app

import (
	"github.com/gin-gonic/gin"

	"example.test/rides/internal/api"
	"example.test/rides/internal/billing"
	"example.test/rides/internal/config"
	"example.test/rides/internal/events"
	"example.test/rides/internal/gateway"
	"example.test/rides/internal/repo"
	"example.test/rides/internal/schedule"
	"example.test/rides/internal/tasks"
)

func InitializeAPI() (*gin.Engine, error) {
	configConfig := config.Load()
	db, err := provideDB(configConfig)
	if err != nil {
		return nil, err
	}
	client := provideRedis(configConfig)
	stripe := gateway.NewStripe(configConfig)
	billingGateway := provideGateway(stripe)
	charges := repo.NewCharges(db)
	rides := repo.NewRides(db)
	fares := billing.NewFares(rides, charges, billingGateway)
	transfers := repo.NewTransfers(db)
	drivers := billing.NewDrivers(transfers, billingGateway)
	handlers := api.NewHandlers(configConfig, fares, drivers)
	engine := api.NewRouter(handlers, client)
	return engine, nil
}

func InitializeWorker() (*Worker, error) {
	configConfig := config.Load()
	db, err := provideDB(configConfig)
	if err != nil {
		return nil, err
	}
	client := provideRedis(configConfig)
	stripe := gateway.NewStripe(configConfig)
	billingGateway := provideGateway(stripe)
	charges := repo.NewCharges(db)
	rides := repo.NewRides(db)
	fares := billing.NewFares(rides, charges, billingGateway)
	server := tasks.NewServer(configConfig, fares)
	transfers := repo.NewTransfers(db)
	drivers := billing.NewDrivers(transfers, billingGateway)
	consumer := events.NewConsumer(configConfig, drivers)
	memberships := repo.NewMemberships(db)
	renewals := billing.NewRenewals(memberships, billingGateway)
	locker := schedule.NewLocker(client)
	scheduler, err := schedule.New(locker, fares, renewals)
	if err != nil {
		return nil, err
	}
	worker := NewWorker(server, consumer, scheduler)
	return worker, nil
}
