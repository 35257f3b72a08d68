type: TrFx
